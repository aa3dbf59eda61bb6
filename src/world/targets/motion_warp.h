/* Motion warping: over a window of a clip, its root motion is stretched and turned so that the
 * character ends on a target. The motor still does the moving, and so it collides. */
#pragma once

#include "world/state/world.h"

/* Begins one, instead of any that is under way. A nil target only ends that. `given` is a table of
 * options, or nil. */
GaitStatus character_warp_motion(World *world, Character *character, const Value *target,
                                 const Value *given);

static inline bool character_is_warping(const Character *character) {
    return character->targets && character->targets->warp.active;
}

/* Where its target is; or nil. */
Value character_warp_target(const World *world, const Character *character);

/* For one that is warping, once its animator has advanced: sets the velocity and the turn. */
void motion_warp_steer(const World *world, Character *character, double dt);

/* After the move: ends it if that was its last. */
void motion_warp_finish(Character *character);
