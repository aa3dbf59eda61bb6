/* A movement type turns a character's stick into a turn and an input. */
#pragma once

#include "sim/character.h"

/* Sets the raw input, the input and the motor's turn, for the abilities to work on. */
void movement_run(World *world, Character *character);

/* The input of this strength that travels along the heading `yaw`, whichever way the character
 * faces once it has made the turn now asked of it. */
void movement_input_toward(const Character *character, double yaw, double strength, double dt,
                           double input[2]);

/* The longest that an input may be: a diagonal is no faster than its longer axis, or than 1. */
static inline double input_limit(double x, double y) {
    double longer = fabs(x) > fabs(y) ? fabs(x) : fabs(y);
    return longer > 1 ? longer : 1;
}
