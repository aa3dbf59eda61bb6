/* Making a character a ragdoll, keeping the character with it, and getting it up again. */
#pragma once

#include "world/state/world.h"

#define RAGDOLL_DEFAULT_FADE 0.8 /* seconds */

/* GAIT_REFUSED, with the reason, unless it has a humanoid rig and the world has Jolt. */
GaitStatus character_can_ragdoll(World *world, const Character *character);

/* Nothing changes if it is limp already. */
GaitStatus character_start_ragdoll(World *world, Character *character);

/* In N·s, to the part that is nearest to a point. A NULL `point` is its chest. GAIT_REFUSED unless
 * it is limp. */
GaitStatus character_push_ragdoll(World *world, Character *character, vec3s impulse,
                                  const Point *point);

/* Puts the character where it can stand, facing the way that it would get up, and fades the pose
 * back to the animator. Gives "front" or "back", whichever it lay on; NULL if it was not limp. */
const char *character_stop_ragdoll(World *world, Character *character, float fade);

/* "moving" or "resting"; NULL unless it is limp. */
const char *character_ragdoll_state(const Character *character);

typedef struct RagdollCapsule {
    const char *joint; /* the standard humanoid's name for it */
    Point from, to;
    vec3s velocity;
    float radius, mass;
} RagdollCapsule;

/* Gives how many: none unless it is limp. */
size_t character_ragdoll_parts(const Character *character, RagdollCapsule parts[RAGDOLL_BONES]);

/* Their parts of a tick, in order: before physics, and on each side of the motors' move. They are
 * called only while the world `has_ragdolls`. */
void ragdolls_begin_tick(World *world);
void ragdolls_lead_motors(World *world);
void ragdolls_end_tick(World *world);
