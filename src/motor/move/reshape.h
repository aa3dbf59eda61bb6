/* Turning and tilting, which are tested for collision like any other move. */
#pragma once

#include "motor/move/context.h"

/* Gives the degrees turned. */
double reshape_turn(MoveContext *context, double degrees);

/* Tilts about the point `pivot` metres up from the feet. */
void reshape_tilt(MoveContext *context, vec3s up, float pivot);

/* How far a swing that sweeps this far may nudge a character. */
static inline float depenetration_limit(float sweep) { return 1.5f * sweep + 5 * TOUCH; }

static inline bool motor_waits_to_tilt(const Motor *motor) { return !vec3_is_zero(motor->next_up); }

static inline vec3s motor_next_up(const Motor *motor) {
    return motor_waits_to_tilt(motor) ? motor->next_up : motor->axes.up;
}

static inline void motor_face(Motor *motor, double yaw) {
    motor->yaw = yaw_wrap(yaw);
    motor->axes = yaw_axes(motor->frame, motor->yaw);
    motor->cache.resting = motor->cache.stood = false;
}
