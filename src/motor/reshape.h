/* Turning and tilting, which are tested for collision like any other move. */
#pragma once

#include "motor/mover.h"

/* Gives the degrees turned. */
double reshape_turn(Mover *mover, double degrees);

/* Tilts about the point `pivot` metres up from the feet. */
void reshape_tilt(Mover *mover, vec3s up, float pivot);

static inline void motor_face(Motor *motor, double yaw) {
    motor->yaw = yaw_wrap(yaw);
    motor->axes = yaw_axes(motor->frame, motor->yaw);
    motor->cache.resting = motor->cache.stood = false;
}
