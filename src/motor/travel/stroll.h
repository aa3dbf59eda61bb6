/* The commonest move of all: one stride, with nothing near but floor and other characters. */
#pragma once

#include "motor/ground/place.h"
#include "motor/travel/travel.h"

static inline bool may_stroll(const Mover *mover) {
    const Motor *motor = mover->motor;
    return motor_grounded(motor) && motor->ground.hold == HOLD_FLOOR && motor->ground.body &&
           !motor->touching_wall && motor->params.use_collision && mover->movers == MOVERS_SOLID &&
           motor_snap(motor) >= MAX_SINK;
}

/* Makes a move, given in the world, as travel would. False, with the motor unchanged, if it turns
 * out to be any other kind. */
bool stroll(Mover *mover, const vec3s *move);
