#include "motor/dynamic/push.h"

#include "motor/move/contacts.h"
#include "motor/platforms/carry.h"
#include "motor/platforms/wait.h"
#include "motor/state/velocity.h"

/* In metres. Impulses keep a body this far off, so that what they did not foresee, such as a load
 * on top of it, does not at once move the character. */
#define CUSHION 0.01f

/* The fraction of an overlap with that cushion which is undone on one tick. */
#define CUSHION_STIFFNESS 0.3f

/* In m/s: a character pushes a body to this much above its own speed. It is more than friction
 * takes in a tick, so a character that has been stopped still starts a body moving. */
#define PUSH_LEAD 1.0f

/* A body bounces off a character with this fraction of its speed, if that is over so many m/s. */
#define RESTITUTION 0.2f
#define MIN_BOUNCE_SPEED 1.0f

/* A small thing on the floor is kicked from this many metres off, where a foot would reach it, so
 * that it is gone before it can be taken for a step. It leaves at this many times the walker's
 * speed. */
#define KICK_RANGE 0.12f
#define KICK_RATIO 1.5f

/* The sine of 3 degrees: a normal that is tilted by less is level. */
#define LEVEL 0.05f

/* The cosine of 60 degrees: a body that is within that of overhead rests on the character. */
#define OVERHEAD 0.5f

/* In metres: of contacts that are this nearly as close, a face is preferred to an edge. */
#define FACE_PREFERENCE 1e-3f

/* Enough for two who push on a body of half a kilogram from both sides to reach a standstill. */
#define SOLVER_ITERATIONS 8

typedef enum TouchKind { TOUCH_PUSH, TOUCH_KICK, TOUCH_STEP, TOUCH_FLOOR } TouchKind;

float push_range(const Motor *motor, float dt) {
    float speed = glms_vec3_norm(motor->velocity) * fmaxf((float)motor->time_scale, 1) +
                  glms_vec3_norm(motor->carried_velocity);
    /* The radius is for the body's own move. One that is faster is met once it has arrived. */
    return glm_min((speed + PUSH_LEAD) * dt, motor->derived.extent) + KICK_RANGE +
           motor->derived.min_radius;
}

static bool has_held_back(const Exchange *exchange, const Motor *motor, const Body *body) {
    for (size_t i = 0; i < exchange->wait_count; i++)
        if (exchange->waits[i].motor == motor && (!body || exchange->waits[i].body == body->id))
            return true;
    return false;
}

static bool is_small(const Motor *motor, const Body *body) {
    vec3s low, high;
    body_bounds(body, &low, &high);
    return glms_vec3_max(glms_vec3_sub(high, low)) <= 2 * motor->derived.min_radius;
}

static TouchKind classify(const MoveContext *context, const Contact *contact, const Body *body) {
    const Motor *motor = context->motor;
    if (contact->normal.y < LEVEL) return TOUCH_PUSH;
    if (motor_grounded(motor) && contact->point.y > CUSHION && is_small(motor, body))
        return TOUCH_KICK;
    if (contact->floor) return TOUCH_FLOOR;
    return motor_grounded(motor) && is_within_step(context, contact) ? TOUCH_STEP : TOUCH_PUSH;
}

/* An upright face touches a capsule all along a line. The push is made at the height of the centre
 * of mass, as someone would make it who did not want to tip the body over. */
static BodyPoint point_of_push(const MoveContext *context, const Contact *contact,
                               const Body *body) {
    BodyPoint point =
        body_point(body, point_add(context->query.frame.origin, to_world(context, contact->point)));
    if (fabsf(contact->normal.y) >= LEVEL || fabsf(contact->face.y) >= LEVEL) return point;
    vec3s up = context->query.frame.y;
    float height = contact->point.y - glms_vec3_dot(point.arm, up);
    height = glm_clamp(height, 0, context->motor->derived.extent);
    point.arm = vec3_add_scaled(point.arm, up, height - contact->point.y);
    return point;
}

/* What a character would walk at, if nothing were in its way. */
static vec3s wanted_velocity(const Participant *participant) {
    const Motor *motor = participant->motor;
    if (participant->velocity_given) return participant->velocity;
    return motor_root_moves(motor) ? velocity_of_root(motor, false) : velocity_wanted(motor);
}

/* Splits a character's speed along a normal into what it walks at, which is backed by push_force,
 * and the rest, which is backed by its mass. */
static float split_speed(const Participant *participant, vec3s normal, float *walking) {
    const Motor *motor = participant->motor;
    /* The body keeps to the crowd's time. */
    vec3s own = glms_vec3_scale(motor_relative_velocity(motor), (float)motor->time_scale),
          wanted = glms_vec3_scale(wanted_velocity(participant), (float)motor->time_scale);
    vec3s steered = own;
    if (!motor_grounded(motor) && motor->params.use_gravity) {
        steered = vec3_flatten(own, motor->gravity_direction);
        wanted = vec3_flatten(wanted, motor->gravity_direction);
    }
    float toward = glm_max(glms_vec3_dot(steered, normal), 0);
    *walking = glm_max(toward, glm_min(glms_vec3_dot(wanted, normal), toward + PUSH_LEAD));
    return glms_vec3_dot(glms_vec3_add(own, motor_platform_velocity(motor)), normal) - toward;
}

/* The ground takes what would knock a character up or down, and a wall takes all of it. */
static vec3s knock_per_impulse(const Motor *motor, vec3s normal, bool is_pinned) {
    if (is_pinned || motor->attached_body || motor->attached_character || motor->time_scale == 0)
        return glms_vec3_zero();
    if (motor_grounded(motor)) normal = vec3_flatten(normal, motor->gravity_direction);
    return glms_vec3_divs(normal, -motor->params.mass);
}

/* The speed at which a body may close on the character, for the separation that there is. */
static float free_approach(TouchKind kind, float separation, float dt) {
    if (kind == TOUCH_KICK) return glm_max(separation - KICK_RANGE, 0) / dt;
    if (kind != TOUCH_PUSH) return glm_max(separation, 0) / dt;
    return (separation - CUSHION) * (separation < CUSHION ? CUSHION_STIFFNESS : 1) / dt;
}

/* A jump starts within a tick, so no contact has foreseen it, and a light body overhead has stopped
 * it as a ceiling would. This gives it back, for the two masses to collide. */
static void resume_jump(const Participant *participant) {
    Motor *motor = participant->motor;
    if (motor_grounded(motor) || !(participant->velocity_given || participant->launched)) return;
    vec3s down = motor->gravity_direction;
    float lost = glms_vec3_dot(glms_vec3_sub(motor->velocity, participant->velocity), down);
    motor->velocity = vec3_add_scaled(motor->velocity, down, -glm_max(lost, 0));
}

static void set_speeds(const Exchange *exchange, const MoveContext *context, TouchKind kind,
                       float separation, PushContact *push) {
    const Motor *motor = push->participant->motor;
    float walking, speed = split_speed(push->participant, push->normal, &walking);
    push->walked_into = kind == TOUCH_PUSH && walking > 0;
    /* One that another body is pushing along clears light things from its way. */
    BodyId pusher = motor->cache.pusher;
    if (motor->cache.pushed && pusher && pusher != push->point.body->id &&
        is_light_for(motor, push->point.body))
        speed = glm_max(speed, glms_vec3_dot(body_velocity_at(context, pusher), push->normal));
    /* One that a body is squeezing makes what room it can. */
    if (has_held_back(exchange, motor, NULL)) walking = glm_max(walking, PUSH_LEAD);
    walking *= kind == TOUCH_KICK ? KICK_RATIO : kind == TOUCH_PUSH;
    float approach = free_approach(kind, separation, exchange->dt);
    float closing =
        speed - glms_vec3_dot(point_velocity(&exchange->impulses, push->point), push->normal);
    bool bounces = closing > glm_max(approach, MIN_BOUNCE_SPEED);
    float overhead = glm_max(-glms_vec3_dot(push->normal, motor->gravity_direction), 0);
    /* The engine's step will add gravity to whatever velocity this leaves. */
    speed += overhead * exchange->gravity * exchange->dt;
    /* From the side, the cushion is restored only by a push, or walking into it would be a knock.
     */
    float allowed = approach < 0 ? overhead * approach : approach;
    push->clear_speed = speed + (bounces ? RESTITUTION * closing : -allowed);
    push->push_speed = glm_max(speed + walking - approach, push->clear_speed);
    push->wakes = walking > 0 || overhead > OVERHEAD;
}

/* Keeps a participant's contacts lightest first, so that a heavy body does not use up the force
 * that would move a light one. */
static void insert_contact(Exchange *exchange, PushContact push) {
    if (!array_push(&exchange->contacts, push)) {
        exchange->out_of_memory = true;
        return;
    }
    PushContact *first = exchange->contacts.items, *place = first + exchange->contacts.count - 1;
    for (; place > first && place[-1].participant == push.participant &&
           place[-1].body_inverse_mass < push.body_inverse_mass;
         place--)
        *place = place[-1];
    *place = push;
}

static void add_contact(Exchange *exchange, const MoveContext *context, Participant *participant,
                        const Contact *contact, const Body *body) {
    const Motor *motor = participant->motor;
    TouchKind kind = classify(context, contact, body);
    bool held = has_held_back(exchange, motor, body);
    if (kind == TOUCH_FLOOR && !held) return;
    /* A body that fell asleep against the character must notice that it has gone. */
    float moved = glms_vec3_norm(point_offset(participant->position, motor->position));
    if (body->sleeping && moved > 0 && contact->separation < moved + 2 * CUSHION)
        exchange_wake(exchange, body);
    PushContact push = {participant,
                        {.body = body},
                        .normal = glms_vec3_negate(to_world(context, contact->normal))};
    if (kind == TOUCH_KICK)
        push.normal =
            vec3_unit_or(vec3_flatten(push.normal, motor->gravity_direction), motor->axes.forward);
    else
        push.point = point_of_push(context, contact, body);
    push.knock = knock_per_impulse(motor, push.normal, held && !is_light_for(motor, body));
    push.body_inverse_mass = point_inverse_mass(push.point, push.normal);
    if (contact->normal.y < -OVERHEAD && contact->separation < SUPPORT_RANGE &&
        is_light_for(motor, body))
        resume_jump(participant);
    set_speeds(exchange, context, kind, contact->separation, &push);
    insert_contact(exchange, push);
}

static float rank(const Contact *contact) {
    return contact->separation - FACE_PREFERENCE * glms_vec3_dot(contact->normal, contact->face);
}

/* A dynamic body is convex, so its nearest contact stands for them all. */
static bool is_nearest_of_its_body(const MoveContext *context, const Contact *contact) {
    EACH_CONTACT(other, context->contacts) {
        if (other->body == contact->body &&
            (rank(other) < rank(contact) || (rank(other) == rank(contact) && other < contact)))
            return false;
    }
    return true;
}

void push_find_contacts(Exchange *exchange, MoveContext *context, Participant *participant) {
    const Motor *motor = participant->motor;
    participant->push_left = motor->params.push_force * exchange->dt;
    collect_planes(context, glms_vec3_zero(), push_range(motor, exchange->dt));
    EACH_CONTACT(contact, context->contacts) {
        const Body *body = exchange_find(exchange, contact->body);
        if (body && body->id != motor->load.body && is_nearest_of_its_body(context, contact))
            add_contact(exchange, context, participant, contact, body);
    }
}

static void solve_contact(Exchange *exchange, PushContact *contact) {
    float inverse_mass = contact->body_inverse_mass;
    float untouched =
        glms_vec3_dot(point_velocity(&exchange->impulses, contact->point), contact->normal) -
        contact->impulse * inverse_mass;
    float available = contact->participant->push_left + contact->push;
    contact->push = glm_clamp((contact->push_speed - untouched) / inverse_mass, 0, available);
    contact->participant->push_left = glm_max(available - contact->push, 0);
    float closing = contact->clear_speed - untouched - contact->push * inverse_mass;
    float collision =
        glm_max(closing, 0) / (inverse_mass - glms_vec3_dot(contact->knock, contact->normal));
    float change = contact->push + collision - contact->impulse;
    contact->impulse = contact->push + collision;
    if (change != 0)
        exchange_add(exchange, contact->point, glms_vec3_scale(contact->normal, change),
                     contact->wakes);
}

void push_solve(Exchange *exchange) {
    PushContact *contacts = exchange->contacts.items;
    size_t count = exchange->contacts.count;
    for (int iteration = 0; iteration < SOLVER_ITERATIONS; iteration++)
        for (size_t i = 0; i < count; i++) solve_contact(exchange, &contacts[i]);
    for (size_t i = 0; i < count; i++) {
        Motor *motor = contacts[i].participant->motor;
        motor->pushing |= contacts[i].walked_into && contacts[i].push > 0;
        float collision = contacts[i].impulse - contacts[i].push;
        if (collision > MIN_LAUNCH_SPEED * motor->params.mass)
            motor->velocity =
                velocity_limited(vec3_add_scaled(motor->velocity, contacts[i].knock, collision));
    }
}
