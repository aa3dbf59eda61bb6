#include "motor/stages/integrate.h"

#include "motor/platforms/carry.h"
#include "motor/state/velocity.h"

/* A ground normal that has been to the world's axes and back may be this much steeper, as a cosine.
 */
#define NORMAL_ROUNDING 1e-5f

static const Body *ground_body(const MoveContext *context) {
    Motor *motor = context->motor;
    const Body *body = motor->cache.floor;
    if (body && body->id == motor->ground.body) return body;
    return motor->cache.floor = space_find(context->space, motor->ground.body);
}

/* What a conveyor adds to the velocity of a motor that stands on it. */
static vec3s convey(Motor *motor, const Body *floor) {
    vec3s conveyed = velocity_limited(vec3_flatten(conveyor_velocity(floor), motor->ground.normal));
    motor->carried_velocity = velocity_limited(glms_vec3_add(motor->carried_velocity, conveyed));
    return conveyed;
}

/* A platform keeps to the crowd's time. This is its velocity, as metres in each of the motor's own
 * seconds. */
static vec3s in_own_time(const Motor *motor, vec3s velocity) {
    return glms_vec3_scale(velocity, (float)(motor->derived.tick_dt / motor->derived.dt));
}

/* Each of these updates the velocity, and gives its mean over the tick. */
static vec3s integrate_in_air(Motor *motor, float gravity) {
    vec3s mean = velocity_in_air(motor, gravity);
    if (motor->derived.dt == motor->derived.tick_dt) return glms_vec3_sub(mean, motor->drifted);
    return glms_vec3_add(glms_vec3_sub(mean, motor->drift),
                         in_own_time(motor, glms_vec3_sub(motor->drift, motor->drifted)));
}

static vec3s integrate_from_ground(MoveContext *context, float gravity) {
    Motor *motor = context->motor;
    /* Gravity may have turned, or the ground have tilted, since the last tick. */
    bool walkable = motor->params.use_collision && to_local(context, motor->ground.normal).y >=
                                                       motor->derived.min_floor_y - NORMAL_ROUNDING;
    const Body *floor = walkable ? ground_body(context) : NULL;
    bool conveys = is_conveyed(motor, floor);
    vec3s conveyed = conveys ? in_own_time(motor, convey(motor, floor)) : glms_vec3_zero();
    if (!walkable || velocity_takes_off(motor)) {
        motor_leave_ground(motor);
        return glms_vec3_add(integrate_in_air(motor, gravity), conveyed);
    }
    context->steered = !motor->velocity_given && !motor_root_moves(motor) && !conveys;
    vec3s own = velocity_on_ground(motor, floor ? floor->friction : 1);
    return conveys ? glms_vec3_add(own, conveyed) : own;
}

vec3s integrate_velocity(MoveContext *context, float gravity) {
    Motor *motor = context->motor;
    vec3s mean = motor_grounded(motor) ? integrate_from_ground(context, gravity)
                                       : integrate_in_air(motor, gravity);
    return glms_vec3_scale(mean, (float)motor->derived.dt);
}

float longest_move(const MoveContext *context, float gravity) {
    const Motor *motor = context->motor;
    const MotorParams *params = &motor->params;
    float dt = (float)motor->derived.dt;
    float force = glm_max(glm_max(params->slope_force_up, params->slope_force_down), 1);
    float speed = glms_vec3_norm(motor->velocity) + force * glms_vec3_norm(velocity_wanted(motor)) +
                  gravity * params->gravity_scale * dt;
    const Body *floor = motor_grounded(motor) ? ground_body(context) : NULL;
    if (floor) speed += glms_vec3_norm(in_own_time(motor, floor->conveyor));
    if (motor->derived.dt != motor->derived.tick_dt)
        speed += glms_vec3_norm(in_own_time(motor, motor->drift)) + glms_vec3_norm(motor->drift);
    return speed * dt +
           glms_vec3_norm(motor->intent.root_move) * params->root_motion_speed_multiplier;
}
