/* What must hold after every tick, measured by the oracle alone. */
#include "trial.h"

#define MAX_DRIFT 1e-4 /* m/s */
/* A way is open if a character could go this far along it and keep this separation, just under its
 * skin.
 */
#define OPEN_LENGTH 0.3
#define OPEN_SEPARATION 0.0049

static void judge_overlap(Trial *trial, Actor *actor) {
    const Motor *motor = &actor->motor;
    unsigned solid = FIXED | (motor_penetrated(motor) ? WAITING : MOVING);
    double depth = -body_separation(trial, actor, solid, (Point){0}, 0);
    trial->verdict.deepest = fmax(trial->verdict.deepest, depth);
    if (depth > MAX_OVERLAP) report_fault(trial, actor, FAULT_INSIDE, depth);
    for (const Actor *other = trial->actors; other < actor && trial->colliding; other++) {
        depth = -pair_separation(motor, &other->motor, (Point){0}, 0);
        bool crushed = motor_penetrated(motor) || motor_penetrated(&other->motor);
        bool parting = actor->parting || other->parting;
        if (depth > MAX_OVERLAP && !(crushed && trial->has_crushers) && !parting)
            report_fault(trial, actor, FAULT_CROWDED, depth);
    }
}

/* Each moving body is judged from where it has carried the start of the route. */
static bool route_is_open(const Trial *trial, Actor *actor, const Point *points, int count,
                          double length) {
    bool crushed = motor_penetrated(&actor->motor) || motor_penetrated(&actor->before);
    for (size_t i = 0; i < trial->body_count; i++) {
        const Surface *surface = surface_near(trial, actor, i, points[count - 1], length + 0.5);
        if (!surface || surface->body->one_way || (crushed && kind_of(surface->body) == CRUSHING))
            continue;
        Segment leg = {.b = oracle_to_local(&surface->body->settled, points[0])};
        for (int k = 1; k < count; k++) {
            leg = (Segment){leg.b, oracle_to_local(&surface->body->pose, points[k])};
            if (surface_crossing(surface, leg) <= 1) return false;
        }
    }
    return true;
}

/* The longest that a move is as any body that waits sees it, or as the world does. */
static double longest_chord(const Trial *trial, Point from, Point to) {
    double longest = length_of(minus(to, from));
    for (size_t i = 0; i < trial->body_count; i++) {
        const Body *body = trial->surfaces[i].body;
        if (kind_of(body) != WAITING) continue;
        Point chord =
            minus(oracle_to_local(&body->pose, to), oracle_to_local(&body->settled, from));
        longest = fmax(longest, length_of(chord));
    }
    return longest;
}

/* A long move may slide round a corner, so a crossed chord is a fault only if no bent route of the
 * allowed length joins its ends. */
static void judge_route(Trial *trial, Actor *actor, double allowed) {
    const Capsule *capsule = &actor->motor.shape.capsules[0];
    vec3s middle = glms_vec3_center(capsule->a, capsule->b);
    Point from = on_character(&actor->before, middle), to = on_character(&actor->motor, middle);
    double chord = longest_chord(trial, from, to);
    /* Both ends are a radius clear of everything, so a shorter chord cannot cross a surface. */
    if (chord < capsule->radius || route_is_open(trial, actor, (Point[]){from, to}, 2, chord))
        return;
    Rng rng = {0};
    for (int tries = 0; tries < 20000; tries++) {
        Point route[4] = {from, from, to, to};
        double length = 0;
        for (int k = 1; k < 4; k++) {
            if (k < 3) {
                route[k] = point_lerp(from, to, rng_between(&rng, 0, 1));
                route[k] =
                    point_add(route[k], rng_in_cube(&rng, rng_between(&rng, 0, allowed / 2)));
            }
            length += length_of(minus(route[k], route[k - 1]));
        }
        if (length <= allowed && route_is_open(trial, actor, route, 4, allowed)) return;
    }
    report_fault(trial, actor, FAULT_THROUGH, chord);
}

static bool has_input(const Actor *actor) { return actor->intent.x != 0 || actor->intent.y != 0; }

static double pace_of(const Actor *actor) {
    const MotorParams *params = &actor->motor.params;
    return hypotf(actor->intent.x, actor->intent.y) * params->speed * params->slope_force_down;
}

/* The fastest that anyone who may push wants to go, if anyone is near enough to pass that on. */
static double fastest_pusher(const Trial *trial, const Actor *pushed) {
    double fastest = 0;
    for (const Actor *other = trial->actors; other < trial->actors + TRIAL_ACTORS; other++)
        if (other != pushed && other->motor.params.push_characters)
            fastest = fmax(fastest, pace_of(other));
    double near = 0.05 + 2 * fastest / trial->tick_rate;
    return character_separation(trial, &pushed->motor, (Point){0}, near) < near ? fastest : 0;
}

/* How far the character's own velocity, input, turning, gravity and pushers could take it in this
 * tick. */
static double explained_travel(const Trial *trial, const Actor *actor) {
    const Motor *motor = &actor->motor;
    double dt = 1.0 / trial->tick_rate;
    double pace = pace_of(actor);
    double speed = glms_vec3_norm(actor->before.velocity);
    /* In the air, input steers relative to what was kept of a platform's velocity. */
    double kept = glms_vec3_norm(actor->before.drift);
    speed = motor_grounded(&actor->before) ? fmax(speed, pace) : fmax(speed, kept) + pace;
    if (trial->features & FEATURE_PUSHING) speed += fastest_pusher(trial, actor);
    double swing = motor->shape.count > 1 ? 3 * fabsf(actor->intent.steer) * M_PI / 180 : 0;
    return (speed + swing + trial->crowd.gravity * dt) * dt;
}

/* Coming down a step or a steep face may add as much sideways as a walkable slope would, and so
 * may the rise that a sloping ceiling takes away. */
static void judge_travel(Trial *trial, const Actor *actor, vec3s move, double travel) {
    const Motor *motor = &actor->motor;
    double descent = fmax(glms_vec3_dot(move, motor->gravity_direction), 0);
    double rising =
        -glms_vec3_dot(actor->before.velocity, motor->gravity_direction) / trial->tick_rate;
    descent += fmax(fmax(rising, 0) - fmax(-glms_vec3_dot(move, motor->gravity_direction), 0), 0);
    /* One that had given up its skin steps off the surface to get it back. */
    if (actor->before.tight && !motor->tight) travel += SKIN_WIDTH;
    double excess =
        glms_vec3_norm(vec3_flatten(move, motor->gravity_direction)) - travel - MAX_OVERLAP;
    if (excess > 0 && excess > descent / tan(fmin(motor->params.max_slope, 45) * M_PI / 180))
        report_fault(trial, actor, FAULT_TOO_FAR, excess);
}

static Point intended_direction(const Actor *actor) {
    const Motor *motor = &actor->motor;
    float forward =
        actor->intent.y * (actor->intent.y < 0 ? motor->params.backwards_multiplier : 1);
    Point way = minus(on_character(motor, vec3_of(actor->intent.x, 0, -forward)), motor->position);
    return times(way, 1 / length_of(way));
}

static bool way_is_open(Trial *trial, Actor *actor, Point direction) {
    for (int step = 1; step <= 30; step++) {
        Point offset = times(direction, OPEN_LENGTH * step / 30);
        if (separation_from_all(trial, actor, offset, OPEN_SEPARATION) < OPEN_SEPARATION ||
            one_way_obstructs(trial, actor, offset, OPEN_SEPARATION))
            return false;
    }
    return true;
}

/* Blocked, though the way that it wants is open on the level or along its ground. */
static void judge_progress(Trial *trial, Actor *actor, double moved) {
    const Motor *motor = &actor->motor;
    bool blocked =
        has_input(actor) && actor->intent.steer == 0 && motor_grounded(motor) && moved < 1e-5;
    actor->blocked_for = blocked ? actor->blocked_for + 1 : 0;
    trial->verdict.blocked_ticks += blocked;
    if (actor->blocked_for == 4) {
        Point level = intended_direction(actor), up = point_from_vec3(motor->axes.up),
              normal = point_from_vec3(motor->ground.normal);
        Point along = minus(level, times(up, inner(level, normal) / inner(up, normal)));
        if (way_is_open(trial, actor, level) || way_is_open(trial, actor, along))
            report_fault(trial, actor, FAULT_STUCK, moved);
    }
    actor->hung_for =
        !motor_grounded(motor) && moved < 1e-3 / trial->tick_rate ? actor->hung_for + 1 : 0;
    if (actor->hung_for > trial->tick_rate / 2) report_fault(trial, actor, FAULT_STUCK, moved);
}

static void judge_rest(Trial *trial, Actor *actor, double moved) {
    const Motor *motor = &actor->motor;
    bool idle = !has_input(actor) && actor->intent.steer == 0;
    if (actor->was_resting && idle) {
        trial->verdict.resting_ticks++;
        if (moved > MAX_DRIFT / trial->tick_rate || !motor_grounded(motor))
            report_fault(trial, actor, FAULT_DRIFT, moved);
    }
    /* Ground with no body is another character, which may go. */
    actor->was_resting = idle && motor->ground.body && motor_grounded(&actor->before) &&
                         motor_grounded(motor) && moved <= MAX_DRIFT / trial->tick_rate &&
                         glms_vec3_norm(motor->velocity) < MAX_DRIFT / 2;
}

/* Under a steady order, it keeps turning back on its last move without getting anywhere. */
static void judge_shake(Trial *trial, Actor *actor, vec3s move) {
    Point at = actor->motor.position;
    if (length_of(minus(at, actor->reversals_began)) > 0.2 || actor->intent.steer != 0) {
        actor->reversals = 0;
        actor->reversals_began = at;
    }
    float length = glms_vec3_norm(move);
    if (length < 1e-4f) return;
    actor->reversals += glms_vec3_dot(move, actor->last_move) < -0.5f * length;
    actor->last_move = glms_vec3_divs(move, length);
    if (actor->reversals >= 8) report_fault(trial, actor, FAULT_SHAKE, length);
}

/* Whether it, or a character beside it, was let out of a resized body and into another character.
 */
static bool is_near_parting(const Trial *trial, const Actor *actor) {
    for (const Actor *other = trial->actors; other < trial->actors + TRIAL_ACTORS; other++)
        if (other->parting && pair_separation(&actor->motor, &other->motor, (Point){0}, 0.3) < 0.3)
            return true;
    return false;
}

/* Whether only its own order, gravity and fixed bodies bear on it, and it stands upright. */
static bool is_undisturbed(const Trial *trial, Actor *actor) {
    const Motor *motor = &actor->motor, *before = &actor->before;
    return !before->placed && !actor->unsettled && !is_near_parting(trial, actor) &&
           !before->crushed && !motor->crushed &&
           glms_vec3_distance(before->axes.up, motor->axes.up) < 1e-6f &&
           glms_vec3_norm(glms_vec3_add(motor->axes.up, motor->gravity_direction)) < 1e-4f &&
           glms_vec3_norm2(before->carried_velocity) == 0 && motor->cache.body_pushes == 0 &&
           body_separation(trial, actor, MOVING | MOVING_ONE_WAY, (Point){0}, 0.7) >= 0.7;
}

void judge_body(Trial *trial, const Body *body, const Pose *due) {
    if (poses_equal(&body->pose, due)) return;
    trial->verdict.waiting_ticks++;
    bool anyone_crushed = false;
    for (int i = 0; i < TRIAL_ACTORS; i++) anyone_crushed |= trial->actors[i].motor.crushed;
    if (body->crushes || body->one_way || !anyone_crushed)
        report_fault(trial, trial->actors, FAULT_WAITS, body->id);
}

void judge_tick(Trial *trial, Actor *actor) {
    const Motor *motor = &actor->motor;
    trial->verdict.character_ticks++;
    trial->verdict.grounded_ticks += motor_grounded(motor);
    trial->verdict.crushed_ticks += motor->crushed;
    vec3s move = point_offset(actor->before.position, motor->position);
    actor->log[trial->tick % TICKS_LOGGED] =
        (TickLog){move, motor->velocity, motor->ground, actor->intent, motor->crushed};
    double moved = glms_vec3_norm(move), travel = explained_travel(trial, actor);
    if (!isfinite(moved + motor->yaw + glms_vec3_norm(motor->velocity) +
                  glms_vec3_norm(motor->axes.up) + glms_vec3_norm(motor->ground.normal))) {
        report_fault(trial, actor, FAULT_NOT_FINITE, moved);
        return;
    }
    judge_overlap(trial, actor);
    double steps = motor->params.step_height + motor->params.snap_distance;
    if (!actor->covered) judge_route(trial, actor, fmax(travel, moved) + steps + 0.5);
    if (trial->features & FEATURE_ONE_WAY) judge_one_way(trial, actor);

    bool undisturbed = is_undisturbed(trial, actor);
    if (undisturbed) judge_travel(trial, actor, move, travel);
    if (!undisturbed || actor->order_age == 0 ||
        character_separation(trial, motor, (Point){0}, 0.3) < 0.3) {
        actor->blocked_for = actor->hung_for = actor->reversals = 0;
        actor->was_resting = false;
        return;
    }
    judge_progress(trial, actor, moved);
    judge_rest(trial, actor, moved);
    judge_shake(trial, actor, move);
}
