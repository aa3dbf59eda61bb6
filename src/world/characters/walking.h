/* For abilities that steer in place of the movement type. Each sets part of this tick's intent. */
#pragma once

#include "world/state/world.h"

/* The m/s of an input of 1. Never zero. */
static inline double walking_full_speed(const Motor *motor) {
    const MotorParams *params = &motor->params;
    double speed = params->speed;
    if (params->use_root_motion_position) speed *= params->root_motion_speed_multiplier;
    return speed > 0.01 ? speed : 0.01;
}

/* Turns toward a heading that is `degrees` away, with `steering` added, in degrees a second. If
 * `max_rate` is finite, the two together are no faster. */
void walking_turn(Character *character, double degrees, double steering, double max_rate,
                  double dt);

/* Sets the input that asks for a velocity, which is given in its frame as it is before this tick's
 * turn. The input's strength is at most `pace`. */
void walking_ask_for(Character *character, double right, double forward, double pace, double dt);
