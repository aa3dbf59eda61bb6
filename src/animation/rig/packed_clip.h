/* A clip laid out for sampling eight joints at a time.
 *
 * Joints are grouped by their index. The tracks of one path in a group become one channel, which
 * has a key wherever any of them has, so a clip grows by a constant factor at most. Every kind of
 * interpolation becomes the same kind: a straight line between keys, which may be bent. */
#pragma once

#include "animation/rig/clip.h"

#include <limits.h>

#define JOINT_LANES 8
#define TRACK_PATHS 3

static inline size_t joint_group_count(const Skeleton *skeleton) {
    return (skeleton->count + JOINT_LANES - 1) / JOINT_LANES;
}

/* One component of a value, for each joint of a group. */
typedef struct Lanes {
    _Alignas(JOINT_LANES * sizeof(float)) float of[JOINT_LANES];
} Lanes;

/* A fraction t of the way from one key to the next, its value is
 *     lerp(key, next key, t) + t (1 - t) lerp(first bend, second bend, t),
 * and a rotation is then normalised. A key or a bend is one Lanes for each component. */
typedef struct Channel {
    const Lanes *keys;
    const Lanes *bends; /* two for each key but the last; or NULL, for none */
    const float *times; /* rising, and shared by channels that have the same; NULL for one key */
    uint32_t key_count;
    float keys_per_second; /* on average */
    bool has_spline;       /* a cubic track, whose rotations may be far from unit length */
} Channel;

typedef struct PackedClip {
    ARRAY(void *) blocks; /* what the channels point to */
    /* A bit for each group that does more than turn. Most clips move few joints, and scale none. */
    uint8_t moved[SKELETON_MAX_JOINTS / JOINT_LANES / CHAR_BIT];
    Channel channels[][TRACK_PATHS]; /* by group, and by TrackPath */
} PackedClip;

/* With a `reference`, which has a transform for each joint, it holds the differences from that:
 * the rotation and scale that follow the reference's, and the translation that is added to it.
 * NULL when memory runs out. */
PackedClip *packed_clip_create(const Clip *clip, const Skeleton *skeleton,
                               const Transform *reference);
void packed_clip_destroy(PackedClip *packed);
