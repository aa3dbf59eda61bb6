#include "motor/state/velocity.h"

#include "math/exact.h"
#include "math/smooth.h"

#include <float.h>

/* Damping ends the last of an unwanted speed at once when it is below this, in m/s. */
#define STOP_SPEED 0.01f

/* The sine of the grade at which the slope forces apply in full: 10 degrees. */
#define FULL_GRADE 0.17364818f

/* With less damping than this in a tick, its mean share is 1, and the formula would only round. */
#define MIN_DAMPING_PER_TICK 1e-3f

/* How quickly input changes velocity. */
typedef struct Traction {
    float acceleration, damping;
    float decay; /* the share of unwanted velocity that outlasts a tick */
} Traction;

/* No traction at all is none even of an infinite rate. */
static float scaled(float rate, float fraction) { return fraction > 0 ? rate * fraction : 0; }

static float decay_over(float damping, double dt) { return (float)exact_exp(-damping * dt); }

void velocity_prepare(Motor *motor, double tick_dt) {
    double dt = motor->time_scale > 0 ? tick_dt * motor->time_scale : tick_dt;
    const MotorParams *params = &motor->params;
    MotorDerived *derived = &motor->derived;
    derived->tick_dt = tick_dt;
    derived->dt = dt;
    derived->turn_fraction = (float)factor_per_tick(params->rotation_speed, dt);
    derived->ground_decay = decay_over(params->damping, dt);
    derived->air_decay = decay_over(scaled(params->damping, params->air_control), dt);
}

/* Moves a velocity toward the one wanted, and gives its mean over the tick. It is split in two: the
 * part within the wanted speed accelerates, and the part beyond that is damped. Each is integrated
 * exactly, so that the distance covered does not depend on the tick rate. */
static inline __attribute__((always_inline)) vec3s approach(vec3s *velocity, vec3s wanted,
                                                            Traction traction, float dt) {
    if (traction.acceleration == INFINITY && traction.damping == INFINITY) {
        *velocity = wanted;
        return wanted;
    }
    float speed_squared = glms_vec3_norm2(*velocity), wanted_squared = glms_vec3_norm2(wanted);
    vec3s within = *velocity, beyond = glms_vec3_zero(), beyond_mean = beyond;
    if (speed_squared > wanted_squared) {
        within = glms_vec3_scale(*velocity, sqrtf(wanted_squared / speed_squared));
        beyond = glms_vec3_sub(*velocity, within);
        float rate = traction.damping * dt;
        beyond_mean =
            glms_vec3_scale(beyond, rate > MIN_DAMPING_PER_TICK ? (1 - traction.decay) / rate : 1);
        beyond = glms_vec3_scale(beyond, traction.decay);
        if (rate > 0 && glms_vec3_norm2(beyond) < STOP_SPEED * STOP_SPEED)
            beyond = glms_vec3_zero();
    }
    vec3s missing = glms_vec3_sub(wanted, within);
    float shortfall = glms_vec3_norm(missing), gain = traction.acceleration * dt;
    bool arrives = shortfall < gain;
    float fraction = arrives ? 1 : gain / glm_max(shortfall, FLT_MIN);
    float mean_fraction = arrives ? 1 - shortfall / gain / 2 : fraction / 2;
    *velocity =
        glms_vec3_add(arrives ? wanted : vec3_add_scaled(within, missing, fraction), beyond);
    return glms_vec3_add(vec3_add_scaled(within, missing, mean_fraction), beyond_mean);
}

vec3s velocity_wanted(const Motor *motor) {
    const MotorParams *params = &motor->params;
    float right = motor->intent.x * params->sideways_multiplier;
    float forward = motor->intent.y * (motor->intent.y < 0 ? params->backwards_multiplier : 1);
    right = glm_clamp(right * params->speed, -MOTOR_MAX_SPEED, MOTOR_MAX_SPEED);
    forward = glm_clamp(forward * params->speed, -MOTOR_MAX_SPEED, MOTOR_MAX_SPEED);
    return vec3_add_scaled(glms_vec3_scale(motor->axes.right, right), motor->axes.forward, forward);
}

vec3s velocity_of_root(const Motor *motor, bool with_rise) {
    vec3s move = motor->intent.root_move;
    vec3s world =
        vec3_add_scaled(glms_vec3_scale(motor->axes.right, move.x), motor->axes.forward, move.z);
    if (with_rise) world = vec3_add_scaled(world, motor->axes.up, move.y);
    float scale = motor->params.root_motion_speed_multiplier / (float)motor->derived.dt;
    return velocity_limited(glms_vec3_scale(world, scale));
}

static float slope_force(const Motor *motor, vec3s wanted) {
    float descent = glms_vec3_dot(wanted, motor->gravity_direction);
    if (descent == 0) return 1;
    float force = descent > 0 ? motor->params.slope_force_down : motor->params.slope_force_up;
    float fraction = fabsf(descent) / glm_max(glms_vec3_norm(wanted) * FULL_GRADE, FLT_MIN);
    return 1 + (force - 1) * glm_min(fraction, 1);
}

static Traction ground_traction(const Motor *motor, float friction) {
    const MotorParams *params = &motor->params;
    if (friction == 1)
        return (Traction){params->acceleration, params->damping, motor->derived.ground_decay};
    float damping = scaled(params->damping, friction);
    return (Traction){scaled(params->acceleration, friction), damping,
                      decay_over(damping, motor->derived.dt)};
}

__attribute__((flatten)) vec3s velocity_on_ground(Motor *motor, float friction) {
    vec3s normal = motor->ground.normal, up = glms_vec3_negate(motor->gravity_direction);
    float off_ground = glms_vec3_dot(motor->velocity, normal);
    /* A push into the ground is no reason to move along it. */
    if (fabsf(off_ground) > MIN_LAUNCH_SPEED)
        motor->velocity = velocity_along(vec3_flatten(motor->velocity, up), normal, up);
    if (motor->velocity_given) return motor->velocity;
    if (motor_root_moves(motor))
        return motor->velocity = velocity_along(velocity_of_root(motor, false), normal, up);
    vec3s wanted = velocity_along(velocity_wanted(motor), normal, up);
    if (motor->params.adjust_on_slope) wanted = glms_vec3_scale(wanted, slope_force(motor, wanted));
    return approach(&motor->velocity, wanted, ground_traction(motor, friction),
                    (float)motor->derived.dt);
}

/* Steers the part of the velocity that lies across `up`, and gives the mean of the whole. */
static vec3s steer_in_air(Motor *motor, vec3s up) {
    const MotorParams *params = &motor->params;
    vec3s own = vec3_flatten(motor_relative_velocity(motor), up);
    vec3s rest = glms_vec3_sub(motor->velocity, own);
    if (motor_root_moves(motor)) {
        if (!params->use_gravity)
            return motor->velocity = glms_vec3_add(velocity_of_root(motor, true), motor->drift);
        vec3s root = velocity_along(velocity_of_root(motor, false), up, up);
        /* A clip that stands still, as a fall does, leaves momentum and air control alone. */
        if (glms_vec3_norm2(root) > 0) return motor->velocity = glms_vec3_add(rest, root);
    }
    if (!motor_has_input(motor)) return motor->velocity;
    vec3s wanted = velocity_along(velocity_wanted(motor), up, up);
    Traction traction = {scaled(params->acceleration, params->air_control),
                         scaled(params->damping, params->air_control), motor->derived.air_decay};
    vec3s mean = approach(&own, wanted, traction, (float)motor->derived.dt);
    motor->velocity = glms_vec3_add(rest, own);
    return glms_vec3_add(rest, mean);
}

vec3s velocity_in_air(Motor *motor, float gravity) {
    const MotorParams *params = &motor->params;
    vec3s down = motor->gravity_direction;
    vec3s up = params->use_gravity ? glms_vec3_negate(down) : motor->axes.up;
    vec3s mean = motor->velocity_given ? motor->velocity : steer_in_air(motor, up);
    if (!params->use_gravity) return mean;
    float falling = glms_vec3_dot(motor_relative_velocity(motor), down);
    float fastest =
        motor->velocity_given ? glm_max(params->terminal_speed, falling) : params->terminal_speed;
    float gain = gravity * params->gravity_scale * (float)motor->derived.dt;
    gain = glm_min(gain, fastest - falling);
    motor->velocity = velocity_limited(vec3_add_scaled(motor->velocity, down, gain));
    return velocity_limited(vec3_add_scaled(mean, down, gain < 0 ? gain : gain / 2));
}
