/* A movement type turns a character's stick into a turn and an input. */
#pragma once

#include "world/state/world.h"

/* Sets the raw input, the input and the motor's turn, for the abilities to work on. */
void movement_run(World *world, Character *character);

/* The degrees that the movement type and the abilities ask it to turn on this tick. */
double movement_requested_turn(const Motor *motor, double dt);

/* What root motion multiplies that turn by. */
static inline double movement_turn_scale(const Motor *motor) {
    const MotorParams *params = &motor->params;
    return params->use_root_motion_rotation ? params->root_motion_rotation_multiplier : 1;
}

/* rotation_speed as a multiple of its default. */
static inline double movement_steering_scale(const Motor *motor) {
    return motor->params.rotation_speed / motor_default_params().rotation_speed;
}

/* The input of this strength that travels along the heading `yaw`, whichever way the character
 * faces once it has made the turn now asked of it. */
void movement_input_toward(const Character *character, double yaw, double strength, double dt,
                           double input[2]);

/* The longest that an input may be: a diagonal is no faster than its longer axis, or than 1. */
static inline double input_limit(double x, double y) {
    double longer = fabs(x) > fabs(y) ? fabs(x) : fabs(y);
    return longer > 1 ? longer : 1;
}
