/* The rotate stage: turning and tilting, which are tested for collision like any other move. */
#pragma once

#include "motor/move/context.h"
#include "motor/state/velocity.h"

typedef struct Rotation {
    double turn; /* degrees about up */
    bool tilts;
    vec3s up;    /* to tilt to, in the world */
    float pivot; /* of the tilt: metres up from the feet */
} Rotation;

/* Adds the tilt that gravity asks for, or that was deferred to this tick. It uses that one up. */
void add_tilt_for_tick(const MoveContext *context, Rotation *rotation);

static inline Rotation rotation_for_tick(const MoveContext *context) {
    Rotation rotation = {.turn = yaw_wrap(velocity_turn(context->motor))};
    if (context_is_tilted(context) || !vec3_is_zero(context->motor->next_up))
        add_tilt_for_tick(context, &rotation);
    return rotation;
}

/* Whether a rotation moves the shape, as a turn of one upright capsule does not. */
static inline bool rotation_moves_shape(const Motor *motor, const Rotation *rotation) {
    return rotation->tilts || (rotation->turn != 0 && !motor->derived.upright);
}

/* The furthest that a rotation could move any part of the shape, with the push that it may get. */
float longest_rotation(const Motor *motor, const Rotation *rotation);

/* Rotates as far as there is room, depenetrating the shape where a small push makes room. Gives the
 * degrees turned. */
double rotate_motor(MoveContext *context, const Rotation *rotation);

/* The up that it will have once a deferred tilt is made. */
static inline vec3s motor_next_up(const Motor *motor) {
    return vec3_is_zero(motor->next_up) ? motor->axes.up : motor->next_up;
}
