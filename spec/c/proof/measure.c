/* How far a character is from bodies and from other characters, by the oracle alone. */
#include "trial.h"

#include <stdlib.h>

Point on_character(const Motor *motor, vec3s local) {
    Point across = plus(times(point_from_vec3(motor->axes.right), local.x),
                        times(point_from_vec3(motor->axes.forward), -local.z));
    return plus(motor->position, plus(across, times(point_from_vec3(motor->axes.up), local.y)));
}

Segment axis_of(const Motor *motor, const Capsule *capsule) {
    return (Segment){on_character(motor, capsule->a), on_character(motor, capsule->b)};
}

static bool patch_covers(const Patch *patch, Point center, double radius) {
    return length_of(minus(center, patch->center)) + radius <= patch->radius;
}

static void fill_patch(Patch *patch, const Surface *from, Point center, double radius) {
    Point local = oracle_to_local(&from->body->pose, center);
    patch->surface.body = from->body;
    patch->surface.reach = from->reach;
    patch->surface.triangles.count = 0;
    patch->center = center;
    patch->radius = radius;
    for (const Triangle *triangle = from->triangles.items;
         triangle < from->triangles.items + from->triangles.count; triangle++)
        if (triangle_box_distance(triangle, (Segment){local, local}) <= radius &&
            !array_push(&patch->surface.triangles, *triangle))
            abort();
}

const Surface *surface_near(const Trial *trial, Actor *actor, size_t index, Point center,
                            double radius) {
    const Surface *whole = &trial->surfaces[index];
    if (index > 0) {
        Point apart = minus(center, whole->body->pose.position);
        return inner(apart, apart) > (whole->reach + radius) * (whole->reach + radius) ? NULL
                                                                                       : whole;
    }
    if (!patch_covers(&actor->close, center, radius)) {
        if (!patch_covers(&actor->wide, center, radius + 0.5))
            fill_patch(&actor->wide, whole, center, radius + 6);
        fill_patch(&actor->close, &actor->wide.surface, center, radius + 0.5);
    }
    return &actor->close.surface;
}

Obstacles kind_of(const Body *body) {
    if (body->one_way) return body->moving ? MOVING_ONE_WAY : FIXED_ONE_WAY;
    return !body->moving ? FIXED : body->crushes ? CRUSHING : WAITING;
}

double body_separation(const Trial *trial, Actor *actor, unsigned obstacles, Point offset,
                       double limit) {
    const Motor *motor = &actor->motor;
    for (const Capsule *capsule = motor->shape.capsules;
         capsule < motor->shape.capsules + motor->shape.count; capsule++) {
        Segment axis = segment_moved(axis_of(motor, capsule), offset);
        Point center = point_lerp(axis.a, axis.b, 0.5);
        double radius = length_of(minus(axis.a, center)) + capsule->radius + fmax(limit, 0);
        for (size_t i = 0; i < trial->body_count; i++) {
            const Body *body = trial->surfaces[i].body;
            const Surface *surface =
                obstacles & kind_of(body) ? surface_near(trial, actor, i, center, radius) : NULL;
            if (surface) {
                double reach = limit + capsule->radius,
                       distance =
                           surface_distance(surface, oracle_localize(&body->pose, axis), reach);
                if (distance < reach) limit = distance - capsule->radius;
            }
        }
    }
    return limit;
}

double surface_separation(const Surface *surface, const Motor *motor, Point offset, double limit) {
    for (const Capsule *capsule = motor->shape.capsules;
         capsule < motor->shape.capsules + motor->shape.count; capsule++) {
        Segment axis = segment_moved(axis_of(motor, capsule), offset);
        double reach = limit + capsule->radius;
        double distance =
            surface_distance(surface, oracle_localize(&surface->body->pose, axis), reach);
        if (distance < reach) limit = distance - capsule->radius;
    }
    return limit;
}

double pair_separation(const Motor *first, const Motor *second, Point offset, double limit) {
    if (length_of(minus(plus(first->position, offset), second->position)) > 5 + limit) return limit;
    for (int i = 0; i < first->shape.count * second->shape.count; i++) {
        const Capsule *a = &first->shape.capsules[i % first->shape.count],
                      *b = &second->shape.capsules[i / first->shape.count];
        double distance =
            segment_distance(segment_moved(axis_of(first, a), offset), axis_of(second, b));
        limit = fmin(limit, distance - a->radius - b->radius);
    }
    return limit;
}

double character_separation(const Trial *trial, const Motor *motor, Point offset, double limit) {
    for (size_t i = 0; i < trial->crowd.motors.count && trial->colliding; i++)
        if (trial->crowd.motors.items[i] != motor)
            limit = pair_separation(motor, trial->crowd.motors.items[i], offset, limit);
    return limit;
}

double separation_from_all(Trial *trial, Actor *actor, Point offset, double limit) {
    return character_separation(trial, &actor->motor, offset,
                                body_separation(trial, actor, FIXED | MOVING, offset, limit));
}
