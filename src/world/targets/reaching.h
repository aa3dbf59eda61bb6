/* Reach: the points that a character's hands and feet are brought to, and the easing of those. */
#pragma once

#include "world/state/world.h"

/* Gives a limb a target; or with nil, or a weight of 0, lets it go. `given` is a table of options,
 * or nil. */
GaitStatus character_reach(World *world, Character *character, const char *limb,
                           const Value *target, double weight, const Value *given);

/* The same at full weight, from a place and a rotation in the character's own frame, which it fixes
 * to the body or the character `on`. */
GaitStatus character_reach_local(World *world, Character *character, const char *limb,
                                 const Value *on, Pose local, float fade, float pull);

typedef struct ReachStatus {
    bool has_target;  /* if not, the rest is zero */
    bool has_arrived; /* it has faded in, and made any move from another point */
    Point point;
} ReachStatus;

GaitStatus character_reaching(World *world, const Character *character, const char *limb,
                              ReachStatus *out);

/* Gives NULL for a character that is not a humanoid with a rig. */
GaitStatus character_limb(World *world, const Character *character, const char *limb,
                          const Limb **out);

/* After the move, for a character that has targets. */
void reaches_follow(const World *world, Character *character, double dt);
