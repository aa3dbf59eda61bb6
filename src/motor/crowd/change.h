/* Turns, tilts, resizes and moves one character between ticks, with collision. */
#pragma once

#include "motor/crowd/crowd.h"

/* These go as far as there is room, nudging the character clear where that makes room. */
void motor_set_yaw(Crowd *crowd, Motor *motor, double yaw);
void motor_set_up(Crowd *crowd, Motor *motor, vec3s unit_up);
/* Turns up by a fraction of the way, about the point that least disturbs how the shape rests, and
 * gives the new up. If it `may_wait`, a long body's slight tilt is left for its next move to make.
 */
vec3s motor_ease_up(Crowd *crowd, Motor *motor, vec3s unit_up, double fraction, bool may_wait);

/* False, with nothing changed, where the new shape has no room. */
bool motor_resize(Crowd *crowd, Motor *motor, const MotorShape *shape);

/* Moves at once, sliding along what is in the way, and leaves velocity alone. Gives the move made.
 */
vec3s motor_move(Crowd *crowd, Motor *motor, vec3s displacement);

/* Begins to fall through the one-way ground that it stands on. False, with nothing changed, if it
 * has none, or if solid ground beside that would hold it. */
bool motor_drop_through(Crowd *crowd, Motor *motor);
