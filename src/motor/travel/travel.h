/* A whole move, taken as substeps on the ground and through the air. */
#pragma once

#include "motor/move/context.h"

/* Makes a move, given in the world, and takes what it runs into out of the motor's velocity. On the
 * ground, the move must lie along it. */
void travel(MoveContext *context, vec3s move);

/* Takes a substep's horizontal push out of a velocity that lies along ground with this normal in
 * the world.
 */
void slow_by_push(MoveContext *context, vec3s substep, vec3s push, vec3s normal);

/* How far down a grounded motor follows the ground. */
static inline float motor_snap(const Motor *motor) {
    return motor->params.use_gravity ? motor->params.snap_distance : 0;
}
