/* Where a character is trying to walk, as other characters see it. */
#pragma once

#include "motor/state/velocity.h"

/* The direction across which it walks. */
static inline vec3s walk_up(const Motor *motor) {
    bool falls = motor->params.use_gravity || motor_grounded(motor);
    return falls ? glms_vec3_negate(motor->gravity_direction) : motor->axes.up;
}

static inline bool stays_on_ground(const Motor *motor) {
    return motor_grounded(motor) && !velocity_takes_off(motor);
}

/* Before a move: the level velocity that a script has set, or else that input asks for. Zero for
 * one that is attached, jumping or falling. */
static inline vec3s walk_velocity(const Motor *motor) {
    if (motor->attached_body || motor->attached_character ||
        (motor->params.use_gravity && !stays_on_ground(motor)))
        return glms_vec3_zero();
    vec3s wanted = motor->velocity_given ? motor_relative_velocity(motor) : velocity_wanted(motor);
    return vec3_flatten(wanted, walk_up(motor));
}
