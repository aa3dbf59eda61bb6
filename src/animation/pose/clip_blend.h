/* From the clips that a layer shows to what the kernels sample. */
#pragma once

#include "animation/playback/pose_state.h"
#include "animation/pose/kernels.h"

typedef struct BlendSource {
    const Animator *animator;
    int layer;
    const ActiveClip *clips;
    int count;
    float lag;           /* seconds before the end of the last tick */
    float lag_fraction;  /* the same, in ticks */
    float extrapolation; /* seconds of play; see ClipSample */
} BlendSource;

static inline float active_clip_weight(const ActiveClip *clip, float lag_fraction) {
    return clip->weight + (clip->earlier_weight - clip->weight) * lag_fraction;
}

/* `blend->clips` has room for one more than the source has: on the first layer, the rest pose
 * stands in for a state with no motion. Returns how much of the layer has a motion, from 0 to 1,
 * or -1 when memory runs out. */
float clip_blend_gather(ClipBlend *blend, const BlendSource *source);
