/* What must hold among one-way bodies, measured by the oracle alone. */
#include "trial.h"

/* In degrees: a top is surely solid if it is this much gentler than max_slope, and than the
 * steepest that any top may be. */
#define SLOPE_MARGIN 3
#define STEEPEST_TOP 65

/* In metres: a character with no more room than this may have been let fall through. */
#define NO_ROOM 0.1

static Point up_of(const Motor *motor) {
    return times(point_from_vec3(motor->gravity_direction), -1);
}

/* A point of the character a share of the way through the tick, as a body sees it. */
static Point seen_by(const Body *body, const Actor *actor, vec3s local, double share) {
    return point_lerp(oracle_to_local(&body->settled, on_character(&actor->before, local)),
                      oracle_to_local(&body->pose, on_character(&actor->motor, local)), share);
}

/* Whether a one-way body is within `separation` of a capsule, a share of the way through the tick.
 */
static bool is_within(const Surface *surface, const Actor *actor, const Capsule *capsule,
                      double share, double separation) {
    if (!surface->body->one_way) return false;
    Segment axis = {seen_by(surface->body, actor, capsule->a, share),
                    seen_by(surface->body, actor, capsule->b, share)};
    double limit = capsule->radius + separation;
    return surface_distance(surface, axis, limit) < limit;
}

static bool is_in(const Surface *surface, const Actor *actor, double share) {
    const MotorShape *shape = &actor->motor.shape;
    for (int i = 0; i < shape->count; i++)
        if (is_within(surface, actor, &shape->capsules[i], share, -MAX_OVERLAP)) return true;
    return false;
}

static bool is_in_one_way(const Trial *trial, const Actor *actor, double share) {
    for (size_t body = 0; body < trial->body_count; body++)
        if (is_in(&trial->surfaces[body], actor, share)) return true;
    return false;
}

static double distance_to(const Surface *surface, Point point) {
    return surface_distance(surface, (Segment){point, point}, 10);
}

static bool is_side(const Triangle *triangle, Point up) {
    const Point *corners = triangle->corners;
    Point normal = outer(minus(corners[1], corners[0]), minus(corners[2], corners[0]));
    return fabs(inner(normal, up)) < length_of(normal) * cos(STEEPEST_TOP * M_PI / 180);
}

/* The ridge between two sides is no top, though the way out of it is upward. */
static bool is_nearest_to_sides_only(const Surface *surface, Point point, Point up) {
    const double rounding = 1e-6;
    double distance = distance_to(surface, point);
    if (shape_is_convex(surface->body->shape)) return false;
    for (size_t i = 0; i < surface->triangles.count; i++) {
        const Triangle *triangle = &surface->triangles.items[i];
        if (!is_side(triangle, up) &&
            triangle_distance(triangle, (Segment){point, point}) < distance + rounding)
            return false;
    }
    return true;
}

/* How far a ball is into a gentle face that is straight below its centre; negative for above it.
 * NaN if the surface that is nearest to it is anything else. In the body's coordinates. */
static double depth_in_top(const Surface *surface, Point center, double radius, Point up,
                           double max_slope) {
    const double shift = 1e-5, reach = 4 * radius;
    double distance = distance_to(surface, center);
    /* The distance grows with height by the cosine of the slope. */
    double upward = (distance_to(surface, plus(center, times(up, shift))) - distance) / shift;
    if (upward < cos((fmin(max_slope, STEEPEST_TOP) - SLOPE_MARGIN) * M_PI / 180)) return NAN;
    if (is_nearest_to_sides_only(surface, center, up)) return NAN;
    Segment down = {center, minus(center, times(up, reach))};
    double height = reach * surface_crossing(surface, down);
    return fabs(height * upward - distance) < 0.02 * radius ? radius - distance : NAN;
}

/* How deep its feet have come down into a body's top between two shares of the tick. It is 0 if
 * another part is beside that body, and so may have been through its side on the way. */
static double depth_sunk_in(const Surface *surface, const Actor *actor, double from, double to) {
    const Motor *motor = &actor->motor;
    const Body *body = surface->body;
    double deepest = 0, max_slope = motor->params.max_slope;
    Point up = oracle_to_local(&(Pose){.rotation = body->pose.rotation}, up_of(motor));
    for (int i = 0; i < motor->shape.count; i++) {
        const Capsule *foot = &motor->shape.capsules[i];
        if (!is_within(surface, actor, foot, to, foot->radius / 2)) continue;
        Point start = seen_by(body, actor, foot->a, from), end = seen_by(body, actor, foot->a, to);
        double before = depth_in_top(surface, start, foot->radius, up, max_slope);
        double after = depth_in_top(surface, end, foot->radius, up, max_slope);
        if (isnan(before) || isnan(after)) return 0;
        deepest = fmax(deepest, after);
    }
    return deepest;
}

/* A straight line cuts a crest that a walker goes over, so on the ground a body counts only if the
 * move ends in it. */
static double depth_sunk(const Trial *trial, const Actor *actor, double from, double to) {
    double deepest = 0;
    for (const Surface *each = trial->surfaces; each < trial->surfaces + trial->body_count; each++)
        if (!motor_grounded(&actor->motor) || is_in(each, actor, 1))
            deepest = fmax(deepest, depth_sunk_in(each, actor, from, to));
    return deepest;
}

/* The longest that the move is as any one-way body sees it. */
static double longest_relative_move(const Trial *trial, const Actor *actor) {
    double longest = 0;
    vec3s foot = actor->motor.shape.capsules[0].a;
    for (size_t i = 0; i < trial->body_count; i++) {
        const Body *body = trial->surfaces[i].body;
        if (body->one_way)
            longest = fmax(longest, length_of(minus(seen_by(body, actor, foot, 1),
                                                    seen_by(body, actor, foot, 0))));
    }
    return longest;
}

/* Whether the move is known to be straight: it is short, or it is the flight that nothing stops. */
static bool moved_straight(const Trial *trial, const Actor *actor) {
    Point move = minus(actor->motor.position, actor->before.position);
    Point flight = times(point_from_vec3(actor->before.velocity), 1.0 / trial->tick_rate);
    double radius = actor->motor.shape.capsules[0].radius;
    return length_of(move) < radius / 2 ||
           (!motor_grounded(&actor->before) && length_of(minus(move, flight)) < radius / 10);
}

/* Whether a moving body may have left it nowhere to go but down. */
static bool had_no_room(Trial *trial, Actor *actor, double depth) {
    Point back = times(up_of(&actor->motor), depth);
    return space_has_moving_bodies(trial->space) &&
           separation_from_all(trial, actor, back, NO_ROOM) < NO_ROOM;
}

/* Follows the move up to where it first enters a one-way body, which must not be by a top. */
static void judge_sinking(Trial *trial, Actor *actor) {
    if (actor->unsettled || !moved_straight(trial, actor) || is_in_one_way(trial, actor, 0)) return;
    double longest_step = actor->motor.shape.capsules[0].radius / 2;
    int steps = (int)ceil(longest_relative_move(trial, actor) / longest_step);
    for (int step = 1; step <= steps; step++) {
        if (!is_in_one_way(trial, actor, (double)step / steps)) continue;
        double depth = depth_sunk(trial, actor, (step - 1.0) / steps, (double)step / steps);
        if (depth > MAX_OVERLAP && !had_no_room(trial, actor, depth))
            report_fault(trial, actor, FAULT_SINKS, depth);
        return;
    }
}

/* In the air and part of the way through, it rises no more than its velocity takes it, with what a
 * slope could add to that. */
static void judge_popping(Trial *trial, Actor *actor) {
    const Motor *motor = &actor->motor, *before = &actor->before;
    if (motor_grounded(before) || before->placed || actor->unsettled || before->crushed ||
        glms_vec3_distance(before->axes.up, motor->axes.up) > 0 ||
        !is_in_one_way(trial, actor, 0) ||
        body_separation(trial, actor, MOVING_ONE_WAY | FIXED | MOVING, (Point){0}, 0.5) < 0.5 ||
        character_separation(trial, motor, (Point){0}, 0.5) < 0.5)
        return;
    Point move = minus(motor->position, before->position), up = up_of(motor);
    double rise = inner(move, up), across = length_of(minus(move, times(up, rise)));
    if (motor->shape.count > 1) across += 2 * fabs(motor->yaw - before->yaw) * M_PI / 180;
    double own = fmax(inner(point_from_vec3(before->velocity), up), 0) / trial->tick_rate;
    double excess = rise - own - across * tan(STEEPEST_TOP * M_PI / 180);
    if (excess > SKIN_WIDTH + MAX_OVERLAP) report_fault(trial, actor, FAULT_POPS, excess);
}

static const Surface *one_way_surface(const Trial *trial, BodyId id) {
    return id && trial->surfaces[id - 1].body->one_way ? &trial->surfaces[id - 1] : NULL;
}

void judge_one_way(Trial *trial, Actor *actor) {
    const Motor *motor = &actor->motor;
    trial->verdict.one_way_ticks +=
        motor_grounded(motor) && one_way_surface(trial, motor->ground.body);
    if (motor->crushed && !trial->has_moving_solids)
        report_fault(trial, actor, FAULT_CRUSHED_BY_ONE_WAY, 0);
    judge_sinking(trial, actor);
    judge_popping(trial, actor);
}

/* How much of the way out from a surface is upward, for a character moved by `offset`. */
static double upward_share(const Surface *surface, const Motor *motor, Point offset) {
    const double rise = 1e-3;
    Point raised = plus(offset, times(up_of(motor), rise));
    return (surface_separation(surface, motor, raised, 1) -
            surface_separation(surface, motor, offset, 1)) /
           rise;
}

/* It is neither in a surface nor beside it. */
static bool is_above(const Surface *surface, const Motor *motor) {
    return surface_separation(surface, motor, (Point){0}, 0) >= 0 &&
           upward_share(surface, motor, (Point){0}) > cos(STEEPEST_TOP * M_PI / 180);
}

void judge_drop(Trial *trial, Actor *actor, BodyId ground, bool dropped) {
    const Motor *motor = &actor->motor;
    const Surface *surface = one_way_surface(trial, ground);
    trial->verdict.drops += dropped;
    if (dropped) {
        if (!surface || motor_grounded(motor) || is_above(surface, motor))
            report_fault(trial, actor, FAULT_DROP, ground);
    } else if (surface && motor_grounded(motor)) {
        double room = motor->shape.capsules[0].radius;
        if (separation_from_all(trial, actor, (Point){0}, room) >= room)
            report_fault(trial, actor, FAULT_DROP, room);
    }
}

static bool is_under_foot(const Surface *surface, const Motor *motor, Point offset, double limit) {
    const double min_upward = 0.01;
    return surface_separation(surface, motor, offset, limit) < limit &&
           upward_share(surface, motor, offset) > min_upward;
}

/* A convex body that it stands on is solid all round. One triangle of a mesh may be in its way
 * while it passes through another. */
bool one_way_obstructs(const Trial *trial, const Actor *actor, Point offset, double limit) {
    const Motor *motor = &actor->motor;
    for (const Surface *surface = trial->surfaces; surface < trial->surfaces + trial->body_count;
         surface++) {
        const Body *body = surface->body;
        if (!body->one_way || surface_separation(surface, motor, offset, limit) >= limit) continue;
        if (shape_is_convex(body->shape)) {
            if (body->id == motor->ground.body || is_under_foot(surface, motor, offset, limit))
                return true;
            continue;
        }
        for (size_t i = 0; i < surface->triangles.count; i++) {
            Surface one = *surface;
            one.triangles.items += i;
            one.triangles.count = 1;
            if (is_under_foot(&one, motor, offset, limit)) return true;
        }
    }
    return false;
}
