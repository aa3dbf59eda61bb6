/* What the clips behind a pose say of how it moves, for the stages that warp it. */
#pragma once

#include "animation/playback/playback.h"

/* A clip that a layer shows. */
typedef struct PosedClip {
    const ClipInstance *instance;
    const AnimatorState *state;
    float phase;
    float weight; /* a layer's add up to 1, or to less while a state has no motion */
    float rate;   /* how many times faster than its own rate it is being played */
} PosedClip;

typedef struct PosedClips {
    int count;
    PosedClip items[LAYER_MAX_CLIPS];
} PosedClips;

typedef struct PoseMotion {
    float ik;         /* how much of what is playing wants its feet placed, from 0 to 1 */
    PosedClips clips; /* of the first layer */
} PoseMotion;
