/* Where a clip has each foot, and when the foot is planted. Foot IK looks ahead in this, to choose
 * where a foot will land before it gets there. */
#pragma once

#include "animation/animator/animator.h"
#include "math/vec3a.h"

/* In the character's frame. */
typedef struct FootSample {
    Vec3A centre, right; /* as those of a PosedSole */
    Vec3A leg;           /* from the hip to the ankle */
    float hip_height;
} FootSample;

/* The phases between which a foot is planted. In a loop, `up` may be in the next cycle. In a clip
 * that plays once, either is infinite if the foot is planted at that end. */
typedef struct Stance {
    float down, up;
} Stance;

typedef struct FootTrack {
    _Alignas(FootSample) FootSample *samples; /* at each end of the intervals, from phase 0 to 1 */
    Stance *stances;                          /* in order */
    int interval_count, stance_count;
    float stride; /* metres that the clip covers in a cycle */
    bool stands;  /* it is never lifted, and so has no stances */
} FootTrack;

/* A track for each leg. They are measured when the clip is first drawn, by whichever thread gets
 * there, so that a world which is not drawn does not pay for them. NULL when memory runs out. */
const FootTrack *foot_tracks_of(const Animator *animator, const ClipInstance *instance);
