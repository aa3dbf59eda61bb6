/* A character as a ragdoll. See docs/ragdolls.md. The ability "ragdoll" does all of this for you.
 * The character's property "ragdoll" is "moving" or "resting" while it is limp, and otherwise nil.
 */
#pragma once

#include "gait/value.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Both give GAIT_REFUSED, with the reason as the world's error, unless the character has a humanoid
 * rig and there is Jolt. */
GAIT_API GaitStatus gait_character_can_ragdoll(GaitWorld *world, GaitCharacterId character);
GAIT_API GaitStatus gait_character_start_ragdoll(GaitWorld *world, GaitCharacterId character);

/* In N·s, to the part that is nearest to `point`, or with NULL to the chest. GAIT_REFUSED unless
 * the character is limp. */
GAIT_API GaitStatus gait_character_push_ragdoll(GaitWorld *world, GaitCharacterId character,
                                                GaitVec3 impulse, const GaitVec3 *point);

/* Puts the character where it can stand, and fades its pose back to the animator over `fade`
 * seconds. `side`, which may be NULL, is given "front" or "back", whichever it lay on, or NULL if
 * it was not limp. */
GAIT_API GaitStatus gait_character_stop_ragdoll(GaitWorld *world, GaitCharacterId character,
                                                double fade, const char **side);

typedef struct GaitRagdollPart {
    const char *joint; /* the standard humanoid's name for it, in static storage */
    GaitVec3 from, to; /* the ends of its capsule's axis, in the world */
    GaitVec3 velocity;
    double radius, mass;
} GaitRagdollPart;

/* Writes up to `capacity`, and counts them all: none unless it is limp, and at most 14. */
GAIT_API GaitStatus gait_character_ragdoll_parts(GaitWorld *world, GaitCharacterId character,
                                                 GaitRagdollPart *parts, size_t capacity,
                                                 size_t *count);

#ifdef __cplusplus
}
#endif
