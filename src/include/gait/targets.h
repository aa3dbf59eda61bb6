/* Bending a character's animation toward things in the world. A target is a gait_vec, a gait_body
 * or a gait_character, or nil for none. Options are a gait_map with the names that docs/targets.md
 * gives, or nil. A character's property `look_at` takes a target too. */
#pragma once

#include "gait/value.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Stretches the root motion of what is playing, so that the character ends on the target. The
 * property `warping` is true until it has. */
GAIT_API GaitStatus gait_character_warp_motion(GaitWorld *world, GaitCharacterId character,
                                               GaitValue target, GaitValue options);

/* Brings "hand_l", "hand_r", "foot_l" or "foot_r" to the target, with a weight from 0 to 1. */
GAIT_API GaitStatus gait_character_reach(GaitWorld *world, GaitCharacterId character,
                                         const char *limb, GaitValue target, double weight,
                                         GaitValue options);

typedef struct GaitLimb {
    double length;    /* metres; 0 unless the character's rig is a humanoid */
    GaitVec3 top;     /* where its shoulder or hip rests: metres right, up and forward */
    bool has_target;  /* if not, the rest is zero */
    bool has_arrived; /* it has faded in, and made any move from another point */
    GaitVec3 point;   /* of the target, in the world */
} GaitLimb;

/* A limb, and what it is reaching for. With no rig, your own IK can go by `point`. */
GAIT_API GaitStatus gait_character_limb(GaitWorld *world, GaitCharacterId character,
                                        const char *limb, GaitLimb *out);

#ifdef __cplusplus
}
#endif
