/* Choosing what a camera is locked on to, switching to another, and letting go of one that is lost.
 */
#pragma once

#include "gait/camera.h"
#include "world/state/world.h"

/* To a character, a body or a point; or nil to let go. */
GaitStatus camera_lock_on(World *world, Character *character, const Value *target);

/* Nil if there is none, or it has been removed. */
const Value *camera_target(const World *world, const Camera *camera);

/* The chest of a character, the origin of a body, or a point itself. */
Point target_point(const World *world, const Value *target);

/* Those that it could lock on to now, the best first. Returns how many. */
size_t camera_targets(World *world, const Character *character, Value targets[GAIT_MAX_TARGETS]);

/* To the next target on the right of the picture for a `direction` above zero, or on the left for
 * one below. With zero or with no target, to the best. If there is none, nothing changes. */
GaitStatus camera_switch_target(World *world, Character *character, double direction);

/* On each tick, before the view turns the camera: the lock_on action, and the loss of a target. */
void lock_on_update(World *world, Character *character, double dt);

/* Takes the rate of look_x while it is locked on. A flick switches target. */
void lock_on_flick(World *world, Character *character, double rate, double dt);
