#include "net/platforms.h"

#include "math/smooth.h"
#include "motor/move/tolerances.h"
#include "world/objects/bodies.h"

/* Seconds in which a body makes up most of the way to a new estimate. */
#define CATCH_UP_TIME 0.1
/* Metres that a guess leaves between a rider and what is in its way. */
#define CLEARANCE (3 * SKIN)

static const Body *find_moving(const World *world, BodyId id) {
    const Body *body = space_find(world->space, id);
    return body && body->moving ? body : NULL;
}

static void measure_errors(Platforms *platforms, const World *world, int64_t tick) {
    for (int i = 0; i < platforms->paths.count; i++) {
        const Body *body = find_moving(world, platforms->paths.items[i].body);
        if (!body) continue;
        Pose wanted = trajectory_at(&platforms->paths.items[i], tick);
        platforms->errors[i].shift = point_offset(wanted.position, body->pose.position);
        platforms->errors[i].turn = rotation_vector(wanted.rotation, body->pose.rotation);
    }
}

void platforms_follow(Platforms *platforms, World *world, const Trajectories *paths, int64_t tick) {
    Trajectories *own = &platforms->paths;
    own->count = 0;
    for (int i = 0; i < paths->count; i++)
        if (find_moving(world, paths->items[i].body)) own->items[own->count++] = paths->items[i];
    measure_errors(platforms, world, tick);
}

/* A body that a hostile server has sent out of range is left as it is. */
static void replace(World *world, const Body *body) {
    if (!space_update(world->space, body)) body_mark_dirty(world, world_find_body(world, body->id));
}

void platforms_rewind(Platforms *platforms, World *world, const Trajectories *known, int64_t tick) {
    for (int i = 0; i < platforms->paths.count; i++) {
        const Trajectory *path = &platforms->paths.items[i];
        const Trajectory *then = trajectories_find(known, path->body);
        const Body *found = find_moving(world, path->body);
        if (!found) continue;
        Body body = *found;
        body.pose = body.settled = trajectory_at(then ? then : path, tick);
        replace(world, &body);
    }
    measure_errors(platforms, world, tick);
}

/* A platform that stops short is guessed to go on, which must not take its rider into the floor or
 * the wall that it has stopped at. What the server has reported is never held back. */
static Point stop_short(const World *world, const Motor *rider, const Body *body, Point reported,
                        Point guessed) {
    vec3s way = point_offset(reported, guessed);
    float distance = glms_vec3_norm(way);
    if (distance < CLEARANCE || !rider->params.use_collision) return guessed;
    vec3s direction = glms_vec3_divs(way, distance);
    Point start = point_add(rider->position, point_offset(body->pose.position, reported));
    Filter filter = motor_query_filter(rider);
    filter.also_ignored = body->id;
    Hit hit;
    /* A rider that is already up against a wall is being swept off by it. */
    if (rider->touching_wall ||
        !space_cast_capsule(world->space, start,
                            axes_capsule(&rider->axes, rider->shape.capsules[0]), direction,
                            distance + CLEARANCE, filter, &hit) ||
        find_moving(world, hit.body))
        return guessed;
    return point_along(reported, direction, fmaxf(0, hit.distance - CLEARANCE));
}

size_t platforms_drive(Platforms *platforms, World *world, const Character *rider, int64_t tick,
                       Value *with) {
    float kept = 1 - (float)smoothing_factor(CATCH_UP_TIME, world->tick_length);
    float dt = (float)world->dt;
    size_t count = 0;
    for (int i = 0; i < platforms->paths.count; i++) {
        const Trajectory *path = &platforms->paths.items[i];
        const Body *found = find_moving(world, path->body);
        if (!found) continue;
        Body body = *found;
        Pose goal = trajectory_at(path, tick);
        platforms->errors[i].shift = glms_vec3_scale(platforms->errors[i].shift, kept);
        platforms->errors[i].turn = glms_vec3_scale(platforms->errors[i].turn, kept);
        goal.position = point_add(goal.position, platforms->errors[i].shift);
        goal.rotation = turned_by(goal.rotation, platforms->errors[i].turn);
        if (ridden_body(world, &rider->motor) == found)
            goal.position =
                stop_short(world, &rider->motor, &body, path->pose.position, goal.position);
        body.velocity = glms_vec3_divs(point_offset(body.pose.position, goal.position), dt);
        body.angular_velocity =
            glms_vec3_divs(rotation_vector(body.pose.rotation, goal.rotation), dt);
        platforms->is_prop[i] = body_is_prop(&body);
        if (body_is_dynamic(&body)) body.pose = goal, body.sleeping = false, body.hosted = true;
        replace(world, &body);
        with[count++] = gait_body(body.id);
    }
    return count;
}

void platforms_end_tick(Platforms *platforms, World *world) {
    for (int i = 0; i < platforms->paths.count; i++) {
        const Body *found = find_moving(world, platforms->paths.items[i].body);
        if (!found || !platforms->is_prop[i]) continue;
        Body body = *found;
        body.hosted = false;
        replace(world, &body);
    }
}
