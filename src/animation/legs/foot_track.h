/* Where a clip has each foot, and when the foot is planted. Foot IK looks ahead in this, to choose
 * where a foot will land before it gets there. */
#pragma once

#include "animation/animator/animator.h"

/* In the character's frame. It is blended as three Float4s. */
typedef struct FootSample {
    vec3s centre; /* as that of a PosedSole */
    float hip_height;
    vec3s leg; /* from the hip to the ankle */
    float leg_padding;
    vec3s right; /* as that of a PosedSole */
    float right_padding;
} FootSample;

/* The phases between which a foot is planted. In a loop, `up` may be in the next cycle. In a clip
 * that plays once, either is infinite if the foot is planted at that end. */
typedef struct Stance {
    float down, up;
} Stance;

typedef struct FootTrack {
    FootSample *samples; /* at each end of the intervals, from phase 0 to 1 */
    Stance *stances;     /* in order */
    int interval_count, stance_count;
    bool stands; /* it is never lifted, and so has no stances */
} FootTrack;

/* A track for each leg. They are measured when the clip is first drawn, by whichever thread gets
 * there, so that a world which is not drawn does not pay for them. NULL when memory runs out. */
const FootTrack *foot_tracks_of(const Animator *animator, const ClipInstance *instance);
