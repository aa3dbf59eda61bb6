#include "motor/stages/repeated_fall.h"

#include "motor/state/velocity.h"

/* In metres: one that has gone further than this has got away. */
#define FALL_RANGE 0.3f

/* The cosine of 8 degrees. A thumb wavers by less, and to turn further is to try another way. */
#define SAME_HEADING 0.99f

static vec3s heading_of(const Motor *motor) {
    return vec3_unit_or(velocity_wanted(motor), glms_vec3_zero());
}

static vec3s offset_from_fall(const Motor *motor) {
    return point_offset(motor->fall_start.position, motor->position);
}

void note_fall(MoveContext *context) {
    Motor *motor = context->motor;
    motor_forget_fall(motor);
    if (context->steered && motor_has_input(motor) && vec3_is_zero(motor->carried_velocity))
        motor->fall_start = (FallStart){motor->position, heading_of(motor)};
}

bool repeats_fall(const MoveContext *context, vec3s move) {
    const Motor *motor = context->motor;
    vec3s heading = motor->fall_start.heading;
    return context->steered && !vec3_is_zero(heading) &&
           glms_vec3_dot(offset_from_fall(motor), heading) < horizontal_length(move) / 2;
}

void forget_fall_if_stale(Motor *motor) {
    if (motor->velocity_given || motor->launched || !vec3_is_zero(motor->carried_velocity) ||
        glms_vec3_norm2(offset_from_fall(motor)) > FALL_RANGE * FALL_RANGE ||
        glms_vec3_dot(heading_of(motor), motor->fall_start.heading) < SAME_HEADING)
        motor_forget_fall(motor);
}
