/* The offsets of inertialised transitions, and how they decay. */
#pragma once

#include "animation/playback/pose_state.h"
#include "animation/pose/kernels.h"

typedef struct MeasuredOffset {
    uint32_t serial;     /* of its transition */
    float ease;          /* the fraction of the fade, at each end, in which it speeds up or slows */
    float momentum_rate; /* one over the seconds in which its velocity is spent */
    GroupOffset *groups;
} MeasuredOffset;

/* Each transition's offset is measured when it is first posed, and kept for the poses that follow.
 * It depends on the transition alone, so keeping it changes no result. All zero is empty. */
typedef struct OffsetCache {
    MeasuredOffset slots[POSE_MAX_TRANSITIONS];
} OffsetCache;

/* Leaves it empty, as it must be for another animator or a restored playback. */
void offset_cache_clear(OffsetCache *cache);

/* Writes the offsets of one layer as they were `lag` seconds before the end of the last tick,
 * newest first. Returns their number, or -1 when memory runs out. */
int offsets_decay(OffsetCache *cache, const PoseState *state, const Animator *animator, int layer,
                  float lag, DecayedOffset *offsets);
