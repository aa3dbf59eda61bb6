#include "trial.h"

#include "math/rotation.h"

#include <stdlib.h>
#include <string.h>

static MotorShape random_shape(Rng *rng) {
    if (rng_chance(rng, 0.5f)) return motor_upright_shape(0.35f, 1.8f);
    if (rng_chance(rng, 0.6f)) {
        float radius = rng_between(rng, 0.15f, 0.6f);
        return motor_upright_shape(radius, 2 * radius + rng_between(rng, 0, 1.3f));
    }
    /* A horse: two legs, and a body that lies along them. */
    return (MotorShape){3,
                        {{{{0, 0.3f, -0.6f}}, {{0, 1.2f, -0.6f}}, 0.3f},
                         {{{0, 0.3f, 0.6f}}, {{0, 1.2f, 0.6f}}, 0.3f},
                         {{{0, 1.2f, -0.8f}}, {{0, 1.2f, 0.8f}}, 0.4f}}};
}

static Point random_place(Trial *trial) {
    Rng *rng = &trial->rng;
    if (!trial->level) {
        const float w = YARD_HALF_WIDTH - 1;
        vec3s local = rng_in_box(rng, vec3_of(-w, 0.5f, -w), vec3_of(w, 4, w));
        return oracle_to_world(&trial->place, point_from_vec3(local));
    }
    const Surface *ground = &trial->level->surface;
    const Point *at = ground->triangles.items[rng_below(rng, ground->triangles.count)].corners;
    return point_add(point_lerp(at[0], point_lerp(at[1], at[2], 0.5), 0.6), vec3_of(0, 0.6f, 0));
}

/* Leaves the character somewhere clear, if many tries find such a place. */
static void find_place(Trial *trial, Actor *actor) {
    for (int tries = 0; tries < 1000; tries++) {
        Point place = random_place(trial);
        motor_teleport(&actor->motor, place, rng_between(&trial->rng, -179, 179));
        if (separation_from_all(trial, actor, (Point){0}, 0.2) >= 0.2) break;
    }
    actor->order_age = actor->order_length = 0;
}

static void set_gravity(Trial *trial, Motor *motor, vec3s direction) {
    replay_normalize(direction.raw, 3);
    motor_set_gravity_direction(motor, direction);
    replay_order(trial, "c[%u].gravity_direction = " VEC, motor->id, XYZ(direction));
}

static void add_actor(Trial *trial, Actor *actor) {
    Rng *rng = &trial->rng;
    Motor *motor = &actor->motor;
    MotorShape shape = random_shape(rng);
    motor_init(motor, (CharacterId)trial->crowd.motors.count + 1, (Point){0}, 0, &shape);
    MotorParams *params = &motor->params;
    params->speed = 10; /* so that input need never pass 1, where Lua would cap it */
    params->collide_characters = trial->colliding;
    if (rng_chance(rng, 0.5f)) {
        params->acceleration = params->damping = INFINITY;
        params->adjust_on_slope = false;
    }
    if (rng_chance(rng, 0.3f)) {
        params->max_slope = rng_between(rng, 25, 70);
        params->step_height = rng_between(rng, 0, 0.6f);
        params->snap_distance = rng_between(rng, 0, 0.6f);
    }
    if (trial->features & FEATURE_PUSHING) {
        params->push_characters = rng_chance(rng, 0.7f);
        params->mass = 10 * (float)(1 << rng_below(rng, 7));
        params->push_force = rng_between(rng, 0, rng_chance(rng, 0.3f) ? 20000 : 1000);
    }
    motor_params_changed(motor);
    find_place(trial, actor);
    if (!crowd_add(&trial->crowd, motor)) abort();
    replay_character(trial, motor);
}

static void give_input(Trial *trial, Actor *actor) {
    static const float paces[] = {0, 0, 0.012f, 0.12f, 0.4f, 0.4f, 0.4f, 0.4f, 0.4f, 0.99f};
    Rng *rng = &trial->rng;
    vec3s heading = rng_direction(rng);
    heading = vec3_unit_or(vec3_of(heading.x, 0, heading.z), vec3_of(1, 0, 0));
    float pace = paces[rng_below(rng, COUNT_OF(paces))];
    float steer = rng_chance(rng, 0.2f) ? rng_between(rng, -360, 360) : 0;
    actor->intent = (MotorIntent){.x = heading.x * pace, .y = heading.z * pace, .steer = steer};
    replay_order(trial, "c[%u]:set_input { horizontal = %.9g, forward = %.9g, turn = %.9g }",
                 actor->motor.id, actor->intent.x, actor->intent.y, steer);
}

static void drop_through(Trial *trial, Actor *actor) {
    BodyId ground = actor->motor.ground.body;
    bool dropped = motor_drop_through(&trial->crowd, &actor->motor);
    if (!trial->clears_caches) judge_drop(trial, actor, ground, dropped);
    replay_order(trial, "c[%u]:drop_through()", actor->motor.id);
}

static void give_order(Trial *trial, Actor *actor) {
    Rng *rng = &trial->rng;
    Motor *motor = &actor->motor;
    actor->order_age = 0;
    actor->order_length = 5 + (int)rng_below(rng, 100);
    give_input(trial, actor);
    bool one_way = trial->features & FEATURE_ONE_WAY;
    if (one_way && rng_chance(rng, 0.25f)) drop_through(trial, actor);
    vec3s kick = {0};
    if (one_way && rng_chance(rng, 0.25f))
        kick = glms_vec3_scale(motor->gravity_direction, rng_between(rng, -8, -1));
    else if (rng_chance(rng, 0.2f))
        kick = glms_vec3_scale(motor->gravity_direction, -5);
    else if (rng_chance(rng, 0.04f))
        kick = rng_in_cube(rng, rng_chance(rng, 0.5f) ? 15 : 200);
    if (glms_vec3_norm2(kick) > 0) {
        motor_impulse(motor, kick);
        replay_order(trial, "c[%u]:impulse " VEC, motor->id, XYZ(kick));
    }
    if (trial->shifting_gravity && rng_chance(rng, 0.15f))
        set_gravity(trial, motor, rng_direction(rng));
    if (motor->shape.count == 1 && rng_chance(rng, 0.05f)) {
        float radius = motor->shape.capsules[0].radius,
              height = 2 * radius + rng_between(rng, 0, 1.3f);
        MotorShape shape = motor_upright_shape(radius, height);
        /* As set_capsules does: once to learn whether it fits, and again with the description. */
        if (!motor_resize(&trial->crowd, motor, &shape)) return;
        motor_resize(&trial->crowd, motor, &shape);
        const Capsule *capsule = shape.capsules;
        replay_order(trial, "c[%u]:set_capsules { " CAPSULE " }", motor->id, XYZ(capsule->a),
                     XYZ(capsule->b), radius);
    }
}

/* Sends a moving body toward some point of the yard, turning or not. */
static void steer_body(Trial *trial, Body body) {
    Rng *rng = &trial->rng;
    const float w = YARD_HALF_WIDTH;
    vec3s local = rng_in_box(rng, vec3_of(-w, -0.5f, -w), vec3_of(w, 1.5f, w));
    vec3s way =
        point_offset(body.pose.position, oracle_to_world(&trial->place, point_from_vec3(local)));
    body.velocity = glms_vec3_scale_as(way, rng_between(rng, 0, rng_chance(rng, 0.2f) ? 8 : 2));
    body.angular_velocity = rng_in_cube(rng, rng_chance(rng, 0.5f) ? 90 : 0);
    if (crowd_update_body(&trial->crowd, &body) != GAIT_OK) abort();
    replay_order(trial, "b[%u].velocity, b[%u].angular_velocity = " VEC ", " VEC, body.id, body.id,
                 XYZ(body.velocity), XYZ(body.angular_velocity));
}

/* A world makes a character forget its platform after a long flight, and the motor alone does not.
 * So from a second on, the replay puts that back. */
static void keep_platform_velocity(Trial *trial, Actor *actor) {
    const Motor *motor = &actor->motor;
    actor->air_ticks = motor_grounded(motor) ? 0 : actor->air_ticks + 1;
    if (actor->air_ticks > trial->tick_rate && !vec3_is_zero(motor->drift))
        replay_order(trial, "c[%u].platform_velocity = " VEC, motor->id, XYZ(motor->drift));
}

static void prepare_actor(Trial *trial, Actor *actor) {
    Motor *motor = &actor->motor;
    keep_platform_velocity(trial, actor);
    if (trial->level && motor->velocity.y < -25 && !motor_grounded(motor)) {
        find_place(trial, actor);
        replay_order(trial, "c[%u]:teleport(" VEC ", %.17g)", motor->id, XYZ(motor->position),
                     motor->yaw);
    }
    if (actor->order_age++ == actor->order_length) give_order(trial, actor);
    motor->intent = actor->intent;
}

/* The first run leaves a trace, which the one with cleared caches must follow to the bit. */
static void check_trace(Trial *trial, const Motor *motor) {
    TracePoint *traced = &trial->trace[trial->tick * TRIAL_ACTORS + motor->id - 1];
    TracePoint now = {motor->position, motor->ground.point};
    if (!trial->clears_caches) *traced = now;
    double apart = glms_vec3_norm(point_offset(traced->position, now.position)) +
                   glms_vec3_norm(point_offset(traced->ground, now.ground));
    if (apart == 0 || trial->verdict.fault) return;
    trial->verdict = (Verdict){FAULT_CACHE, .tick = trial->tick, .character = motor->id};
    snprintf(trial->verdict.detail, sizeof trial->verdict.detail, "by %g m", apart);
}

/* Notes which characters the change may move, for the judge. */
static void resize_body(Trial *trial, size_t index) {
    const Surface *surface = &trial->surfaces[index];
    const double touching = 4 * SKIN_WIDTH;
    for (Actor *actor = trial->actors; actor < trial->actors + TRIAL_ACTORS; actor++)
        actor->unsettled =
            surface_separation(surface, &actor->motor, (Point){0}, touching) < touching;
    yard_resize(trial, index);
    for (Actor *actor = trial->actors; actor < trial->actors + TRIAL_ACTORS; actor++) {
        double separation = surface_separation(surface, &actor->motor, (Point){0}, touching);
        actor->unsettled |= separation < touching;
        actor->covered = separation < 0 && !surface->body->one_way;
        actor->parting |= actor->covered;
    }
}

static void forget_resize(const Trial *trial, Actor *actor) {
    actor->covered = actor->unsettled = false;
    actor->parting =
        actor->parting && character_separation(trial, &actor->motor, (Point){0}, 0) < 0;
}

static void run_tick(Trial *trial) {
    for (size_t i = 0; i < trial->body_count; i++) {
        const Body *body = trial->surfaces[i].body;
        if (body->moving && rng_chance(&trial->rng, 0.02f)) steer_body(trial, *body);
    }
    for (int i = 0; i < TRIAL_ACTORS; i++) prepare_actor(trial, &trial->actors[i]);
    if (trial->features & FEATURE_RESIZING && rng_chance(&trial->rng, 0.05f))
        resize_body(trial, 1 + rng_below(&trial->rng, trial->body_count - 1));
    for (Actor *actor = trial->actors; actor < trial->actors + TRIAL_ACTORS; actor++)
        memcpy(&actor->before, &actor->motor, offsetof(Motor, shape));
    for (int i = 0; i < TRIAL_ACTORS && trial->clears_caches; i++) {
        trial->actors[i].motor.nearby = (NearbyCache){0};
        if (!motor_restored(&trial->actors[i].motor)) abort();
        trial->actors[i].motor.cache.no_shortcuts = true;
    }
    space_advance(trial->space, 1.0 / trial->tick_rate);
    Pose due[TRIAL_MAX_BODIES];
    for (size_t i = 0; i < trial->body_count; i++) due[i] = trial->surfaces[i].body->pose;
    if (crowd_step(&trial->crowd, 1.0 / trial->tick_rate) != GAIT_OK) abort();
    for (int i = 0; i < TRIAL_ACTORS; i++) check_trace(trial, &trial->actors[i].motor);
    for (int i = 0; i < TRIAL_ACTORS && !trial->verdict.fault && !trial->clears_caches; i++)
        judge_tick(trial, &trial->actors[i]);
    for (size_t i = 0; i < trial->body_count && !trial->clears_caches; i++)
        judge_body(trial, trial->surfaces[i].body, &due[i]);
    for (int i = 0; i < TRIAL_ACTORS; i++) forget_resize(trial, &trial->actors[i]);
    space_settle(trial->space);
}

/* From numbers of its own, so that a trial with none of them is the same whichever are allowed. */
static unsigned choose_features(uint64_t seed, unsigned allowed, const Level *level) {
    static const float chances[FEATURE_COUNT] = {0.6f, 0.2f, 0.4f, 0.25f};
    Rng rng = {.seed = ~seed};
    unsigned features = 0;
    for (int i = 0; i < FEATURE_COUNT; i++)
        if (rng_chance(&rng, chances[i])) features |= 1u << i;
    return features & allowed & (level ? FEATURE_PUSHING : ALL_FEATURES);
}

static void set_up(Trial *trial) {
    static const int tick_rates[] = {60, 60, 60, 60, 30, 240};
    Rng *rng = &trial->rng;
    trial->tick_rate = tick_rates[rng_below(rng, COUNT_OF(tick_rates))];
    trial->colliding = rng_chance(rng, 0.4f) || trial->features & FEATURE_PUSHING;
    trial->place.rotation = ROTATION_NONE;
    trial->space = space_create();
    trial->crowd = (Crowd){.space = trial->space, .gravity = 9.81f, .threads = 1};
    bool tilted = !trial->level && rng_chance(rng, 0.2f);
    replay_begin(trial);
    if (trial->level) {
        if (space_add(trial->space, &trial->level->body) != GAIT_OK) abort();
        trial->surfaces[trial->body_count++] = trial->level->surface;
        replay_body(trial, &trial->level->body, &(Corners){0});
    } else {
        if (tilted) trial->place.rotation = rng_rotation(rng);
        if (rng_chance(rng, 0.2f)) trial->place.position = (Point){20000, 5000, -300000};
        trial->shifting_gravity = rng_chance(rng, 0.15f);
        yard_build(trial);
    }
    for (int i = 0; i < TRIAL_ACTORS; i++) add_actor(trial, &trial->actors[i]);
    for (int i = 0; i < TRIAL_ACTORS && tilted; i++)
        set_gravity(trial, &trial->actors[i].motor,
                    rotate(trial->place.rotation, vec3_of(0, -1, 0)));
}

static Verdict run_once(uint64_t seed, unsigned features, const Level *level, FILE *replay,
                        TracePoint *trace, bool clears_caches) {
    Trial *trial = calloc(1, sizeof *trial);
    if (!trial) abort();
    trial->rng.seed = seed;
    trial->features = features;
    trial->level = level;
    trial->replay = replay;
    trial->trace = trace;
    trial->clears_caches = clears_caches;
    set_up(trial);
    for (; trial->tick < TRIAL_TICKS && !trial->verdict.fault; trial->tick++) run_tick(trial);
    replay_end(trial);

    Verdict verdict = trial->verdict;
    verdict.features = features;
    for (size_t i = 0; i < trial->body_count && !level; i++) surface_free(&trial->surfaces[i]);
    for (int i = 0; i < TRIAL_ACTORS; i++) {
        surface_free(&trial->actors[i].wide.surface);
        surface_free(&trial->actors[i].close.surface);
    }
    crowd_free(&trial->crowd);
    free(trial->crowd.motors.items);
    space_destroy(trial->space);
    free(trial);
    return verdict;
}

Verdict trial_run(uint64_t seed, unsigned allowed_features, const Level *level, FILE *replay) {
    TracePoint *trace = calloc((size_t)TRIAL_TICKS * TRIAL_ACTORS, sizeof *trace);
    if (!trace) abort();
    unsigned features = choose_features(seed, allowed_features, level);
    Verdict verdict = run_once(seed, features, level, replay, trace, false);
    if (!verdict.fault) {
        Verdict again = run_once(seed, features, level, NULL, trace, true);
        if (again.fault) verdict = again;
    }
    free(trace);
    return verdict;
}
