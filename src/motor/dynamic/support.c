#include "motor/dynamic/support.h"

#include "motor/platforms/carry.h"
#include "motor/platforms/displacement.h"
#include "motor/platforms/wait.h"
#include "motor/state/velocity.h"

/* A body feels a character as no more than this many times its own mass. Physics engines cannot
 * hold a pebble still under a greater load. */
#define MAX_LOAD_RATIO 25

/* In m/s: below this, a load has come to rest on its body. */
#define REST_SPEED 1e-4f

/* The cosine of 45 degrees: a normal that is nearer to a cylinder's axis is on one of its ends. */
#define ON_END_CAP 0.7f

static float felt_mass(const Motor *motor, const Body *body) {
    return glm_min(motor->params.mass, MAX_LOAD_RATIO * body->mass);
}

/* In N·s, on one tick. */
static float weight_on(const Exchange *exchange, const Motor *motor, const Body *body) {
    float gravity = motor->params.use_gravity || motor->attached_body
                        ? exchange->gravity * motor->params.gravity_scale
                        : 0;
    return felt_mass(motor, body) * gravity * exchange->dt;
}

static const Body *find_support(const Exchange *exchange, const Motor *motor) {
    if (motor->attached_body) return exchange_find(exchange, motor->attached_body);
    return motor_grounded(motor) ? exchange_find(exchange, motor->ground.body) : NULL;
}

static BodyPoint support_point(const Motor *motor, const Body *body) {
    return body_point(body, motor->attached_body ? motor->position : motor->ground.point);
}

static float distance_to_segment(vec3s point, vec3s a, vec3s b) {
    vec3s along = glms_vec3_sub(b, a), offset = glms_vec3_sub(point, a);
    float length_squared = glms_vec3_norm2(along);
    float fraction = length_squared > 0 ? glms_vec3_dot(offset, along) / length_squared : 0;
    return glms_vec3_distance(offset, glms_vec3_scale(along, glm_clamp_zo(fraction)));
}

/* The fraction of a difference in velocity that the body would lose, if the two collided. */
static float lightness(const Motor *motor, const Body *body) {
    return motor->params.mass / (motor->params.mass + body->mass);
}

/* For a character that has just left a body. It keeps the velocity that its mass has been given,
 * which a light body may have been far ahead of. */
static void keep_own_momentum(Motor *motor, const Body *body) {
    vec3s lead =
        vec3_flatten(glms_vec3_sub(motor->drift, motor->load.velocity), motor->gravity_direction);
    float fraction = -lightness(motor, body);
    motor->velocity = velocity_limited(vec3_add_scaled(motor->velocity, lead, fraction));
    motor->drift = velocity_limited(vec3_add_scaled(motor->drift, lead, fraction));
}

/* From the ground's point toward the character, which on a curve is the normal there. */
static vec3s contact_normal(const Motor *motor) {
    return vec3_unit_or(point_offset(motor->ground.point, carry_anchor(motor)), motor->axes.up);
}

/* Feet have no grip on the round side of a light body, so it is squeezed out from under them. With
 * grip, it would spin up under the weight, and throw its rider. */
static bool rolls_underfoot(const Motor *motor, const Body *body) {
    if (motor->attached_body || !is_light_for(motor, body)) return false;
    if (body->shape != BODY_CYLINDER)
        return body->shape == BODY_SPHERE || body->shape == BODY_CAPSULE;
    return fabsf(unrotate(body->pose.rotation, motor->ground.normal).y) < ON_END_CAP;
}

void support_check_footing(const Exchange *exchange, Motor *motor) {
    const Body *body = motor->attached_body ? NULL : find_support(exchange, motor);
    if (!body || !motor->load.body) return;
    vec3s velocity = glms_vec3_divs(displacement_at(body->settled, body->pose, carry_anchor(motor)),
                                    exchange->dt);
    /* It is no jerk to go on as before, or to give way to the character's own landing. */
    float jerk = distance_to_segment(velocity, motor->carried_velocity, motor->load.velocity);
    float fraction = lightness(motor, body);
    float parting =
        glms_vec3_dot(glms_vec3_sub(velocity, motor->load.velocity), motor->gravity_direction);
    motor->load.slips = jerk * fraction > MAX_FOOTING_JERK || rolls_underfoot(motor, body);
    if (!motor->load.slips || parting * fraction <= MAX_FOOTING_JERK) return;
    /* It has been thrown upward by a body that has now stopped, or the body has dropped away. */
    motor->load.slips = false;
    motor->carried_velocity = motor->load.velocity;
    motor_leave_ground(motor);
    carry_release(motor);
}

/* The impulse that brings a point and a character to one speed, along a unit direction. */
static float inelastic_impulse(const Motor *motor, BodyPoint point, vec3s direction, float speed) {
    return speed / (1 / felt_mass(motor, point.body) + point_inverse_mass(point, direction));
}

static void give(Exchange *exchange, Motor *motor, BodyPoint point, vec3s impulse) {
    exchange_add(exchange, point, impulse, false);
    motor->load.velocity =
        vec3_add_scaled(motor->load.velocity, impulse, -1 / felt_mass(motor, point.body));
}

static vec3s slip_at(const Exchange *exchange, const Motor *motor, BodyPoint point) {
    return glms_vec3_sub(motor->load.velocity, point_velocity(&exchange->impulses, point));
}

/* Across gravity. */
static void grip(Exchange *exchange, Motor *motor, BodyPoint point) {
    vec3s slip = vec3_flatten(slip_at(exchange, motor, point), motor->gravity_direction);
    vec3s direction = vec3_unit_or(slip, glms_vec3_zero());
    float impulse = inelastic_impulse(motor, point, direction, glms_vec3_norm(slip));
    give(exchange, motor, point, glms_vec3_scale(direction, impulse));
}

/* Along gravity. Feet cannot pull, so this takes away no more than the weight gives. */
static void press(Exchange *exchange, Motor *motor, BodyPoint point) {
    vec3s down = motor->gravity_direction;
    float speed = glms_vec3_dot(slip_at(exchange, motor, point), down);
    float impulse = inelastic_impulse(motor, point, down, speed);
    if (!motor->attached_body) impulse = glm_max(impulse, -weight_on(exchange, motor, point.body));
    give(exchange, motor, point, glms_vec3_scale(down, impulse));
}

/* A landing has made the character's velocity relative to the body's, which grip has since changed.
 */
static void rebase_velocity(Motor *motor, vec3s body_velocity) {
    vec3s up = glms_vec3_negate(motor->gravity_direction);
    vec3s body_gain = vec3_flatten(glms_vec3_sub(body_velocity, motor->carried_velocity), up);
    motor->carried_velocity = velocity_limited(glms_vec3_add(motor->carried_velocity, body_gain));
    vec3s level = vec3_flatten(glms_vec3_sub(motor->velocity, body_gain), up);
    motor->velocity = velocity_limited(velocity_along(level, motor->ground.normal, up));
}

static void leave_support(Exchange *exchange, const Participant *participant, const Body *body) {
    Motor *motor = participant->motor;
    bool took_off = participant->grounded && !motor_grounded(motor) && !motor->attached_body &&
                    !motor->attached_character;
    if (took_off) keep_own_momentum(motor, body);
    float speed = took_off ? glm_max(motor_vertical_speed(motor), 0) : 0;
    BodyPoint point = body_point(body, participant->ground_point);
    vec3s down = motor->gravity_direction;
    exchange_add(exchange, point,
                 glms_vec3_scale(down, inelastic_impulse(motor, point, down, speed)), true);
}

/* The momentum that a character brings to a body: its last platform's, and its fall's. Its own
 * steps bring none, or it could not walk on anything light. */
static vec3s arrival_velocity(const Participant *participant) {
    vec3s down = participant->motor->gravity_direction, platform = participant->platform_velocity;
    if (participant->grounded) return platform;
    return vec3_add_scaled(vec3_flatten(platform, down), down,
                           glms_vec3_dot(participant->velocity, down));
}

void support_add_inertia(Exchange *exchange, const Participant *participant) {
    Motor *motor = participant->motor;
    const Body *old = exchange_find(exchange, motor->load.body);
    const Body *body = find_support(exchange, motor);
    if (old && old != body) leave_support(exchange, participant, old);
    if (!body) {
        motor->load = (Load){0};
        return;
    }
    if (!old) motor->load.velocity = arrival_velocity(participant);
    motor->load.body = body->id;
    motor->load.slips = false;
    BodyPoint point = support_point(motor, body);
    float slip = glms_vec3_norm(slip_at(exchange, motor, point));
    if (old != body || !vec3_is_zero(motor->velocity)) exchange_wake(exchange, body);
    if (slip < REST_SPEED) {
        motor->load.velocity = velocity_limited(point_velocity(&exchange->impulses, point));
        return;
    }
    bool grips = !rolls_underfoot(motor, body);
    if (grips) grip(exchange, motor, point);
    if (!participant->grounded && !motor->attached_body)
        rebase_velocity(motor,
                        grips ? point_velocity(&exchange->impulses, point) : motor->load.velocity);
    press(exchange, motor, grips ? point : (BodyPoint){.body = body});
    motor->load.velocity = velocity_limited(motor->load.velocity);
}

void support_add_weight(Exchange *exchange, const Participant *participant) {
    const Motor *motor = participant->motor;
    const Body *body = exchange_find(exchange, motor->load.body);
    if (!body) return;
    vec3s direction = rolls_underfoot(motor, body) ? glms_vec3_negate(contact_normal(motor))
                                                   : motor->gravity_direction;
    vec3s weight = glms_vec3_scale(direction, weight_on(exchange, motor, body));
    exchange_add(exchange, support_point(motor, body), weight, false);
}
