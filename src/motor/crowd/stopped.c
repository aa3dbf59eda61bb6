#include "motor/crowd/stopped.h"

#include "motor/platforms/carry.h"
#include "motor/state/velocity.h"

bool stopped_needs_move(const Space *space, const Motor *motor) {
    if (motor->placed || !vec3_is_zero(motor_platform_velocity(motor))) return true;
    return motor_grounded(motor) && is_conveyed(motor, space_find(space, motor->ground.body));
}

OwnMotion stopped_set_aside(Motor *motor) {
    OwnMotion own = {motor_relative_velocity(motor), motor->turned, motor->velocity_given,
                     motor->launched};
    motor->velocity = motor->drift;
    motor->velocity_given = true;
    motor->launched = false;
    return own;
}

void stopped_put_back(Motor *motor, OwnMotion own) {
    motor->velocity = velocity_limited(glms_vec3_add(own.velocity, motor->drift));
    motor->turned = own.turned;
    motor->velocity_given = own.velocity_given;
    motor->launched = own.launched;
}
