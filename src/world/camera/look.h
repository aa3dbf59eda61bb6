/* Turning a character's camera: by the look actions, or toward the target that it is locked on to.
 */
#pragma once

#include "world/state/world.h"

void camera_look(const World *world, Character *character, double dt);

/* Brings the look source within its view's limits. */
void camera_limit_pitch(Character *character);

/* The degrees of yaw and pitch that the next tick will add, for a frame to show already. */
void camera_pending_look(const Character *character, double *yaw, double *pitch);

/* To a character, a body or a point; or nil to let go. */
GaitStatus camera_lock_on(World *world, Camera *camera, const Value *target);

/* Nil if there is none, or it has been removed. */
const Value *camera_target(const World *world, const Camera *camera);
