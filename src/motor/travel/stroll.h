/* The commonest move of all: one substep, with nothing near but floor and other characters. */
#pragma once

#include "motor/ground/place.h"
#include "motor/travel/travel.h"

static inline bool may_stroll(const MoveContext *context) {
    const Motor *motor = context->motor;
    return motor_grounded(motor) && motor->ground.support == SUPPORT_FLOOR && motor->ground.body &&
           !motor->touching_wall && motor->params.use_collision &&
           context->moving_bodies == MOVING_BODIES_SOLID && motor_snap(motor) >= MAX_SINK;
}

/* Makes a move, given in the world, as travel would. False, with the motor unchanged, if it turns
 * out to be any other kind. */
bool stroll(MoveContext *context, const vec3s *move);
