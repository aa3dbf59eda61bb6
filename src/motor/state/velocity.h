/* What input, root motion and gravity make of a motor's velocity, before anything is in the way. */
#pragma once

#include "motor/state/state.h"

#include <float.h>

/* The least speed away from the ground that leaves it, in m/s. */
#define MIN_LAUNCH_SPEED 1e-3f

/* What is left of a velocity that points almost straight along up has no reliable heading. This is
 * the square of its share. */
#define MIN_HEADING_SQUARED 1e-6f

/* Brings what depends on the length of a tick up to date. */
void velocity_prepare(Motor *motor, double tick_dt);

/* Degrees to turn on this tick. */
static inline double velocity_turn(const Motor *motor) {
    const MotorIntent *intent = &motor->intent;
    if (motor_root_turns(motor))
        return (double)intent->root_turn * motor->params.root_motion_rotation_multiplier;
    return (double)intent->turn * motor->derived.turn_fraction + intent->steer * motor->derived.dt;
}

/* What input asks for, across the character's up. */
vec3s velocity_wanted(const Motor *motor);

/* What root motion asks for, with or without its part along the character's up. */
vec3s velocity_of_root(const Motor *motor, bool with_rise);

/* Whether a grounded motor's velocity takes it into the air. */
static inline bool velocity_takes_off(const Motor *motor) {
    if (glms_vec3_dot(motor->velocity, motor->ground.normal) < MIN_LAUNCH_SPEED) return false;
    return motor->launched || !motor->params.use_gravity ||
           glms_vec3_dot(motor->velocity, motor->gravity_direction) < -MIN_LAUNCH_SPEED;
}

/* Each sets the velocity at the end of the tick, and gives the mean velocity over the tick. */
vec3s velocity_on_ground(Motor *motor, float friction);
vec3s velocity_in_air(Motor *motor, float gravity);

static inline bool motor_has_input(const Motor *motor) {
    return motor->intent.x != 0 || motor->intent.y != 0;
}

/* The vector in the plane with this normal that looks the same from above. */
static inline vec3s onto_plane(vec3s v, vec3s normal, vec3s up) {
    return vec3_add_scaled(v, up, -glms_vec3_dot(v, normal) / glms_vec3_dot(up, normal));
}

/* The same speed and the same heading seen from above, along the plane with this normal. */
static inline __attribute__((always_inline)) vec3s velocity_along(vec3s velocity, vec3s normal,
                                                                  vec3s up) {
    if (glms_vec3_dot(velocity, normal) == 0) return velocity;
    vec3s laid = onto_plane(velocity, normal, up);
    float laid_squared = glms_vec3_norm2(laid), speed_squared = glms_vec3_norm2(velocity);
    if (laid_squared <= MIN_HEADING_SQUARED * speed_squared) return glms_vec3_zero();
    return glms_vec3_scale(laid, sqrtf(speed_squared / laid_squared));
}

static inline vec3s velocity_limited(vec3s velocity) {
    if (glms_vec3_norm2(velocity) <= MOTOR_MAX_SPEED * MOTOR_MAX_SPEED) return velocity;
    /* So that its square is finite. */
    for (int i = 0; i < 3; i++) velocity.raw[i] = glm_clamp(velocity.raw[i], -1e18f, 1e18f);
    return glms_vec3_scale_as(velocity, MOTOR_MAX_SPEED);
}

/* Clips a velocity: removes the part of it that goes against a push. */
static inline vec3s velocity_after_push(vec3s velocity, vec3s push) {
    float against = glms_vec3_dot(velocity, push), push_squared = glms_vec3_norm2(push);
    if (against >= 0 || push_squared < FLT_MIN) return velocity;
    return vec3_add_scaled(velocity, push, -against / push_squared);
}
