/* What other characters do to one motor's move in a tick. */
#pragma once

#include "motor/move/context.h"

/* Builds the separating planes for a move of up to `travel` metres along the ground. Gives a
 * displacement in the world that is to be added to that move. */
vec3s interaction_before_move(MoveContext *context, const Grid *grid, float travel);

/* A motor as it was once its velocity had been integrated, and before it moved. */
typedef struct MoveStart {
    Point position;
    vec3s velocity;
    bool grounded;
} MoveStart;

static inline MoveStart move_start(const Motor *motor) {
    return (MoveStart){motor->position, motor->velocity, motor_grounded(motor)};
}

/* Corrects the velocity that the move has left. It is for every motor, whether or not it collides
 * with characters, as it also serves one that follows a moving wall. */
void interaction_after_move(const MoveContext *context, const MoveStart *start);
