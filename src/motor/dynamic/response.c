#include "motor/dynamic/response.h"

#include "math/exact.h"
#include "math/rotation.h"

#include <string.h>

BodyPoint body_point(const Body *body, Point point) {
    return (BodyPoint){body, glms_vec3_sub(point_offset(body->pose.position, point),
                                           rotate(body->pose.rotation, body->center_of_mass))};
}

/* In radians a second. */
static vec3s angular_response(const Body *body, vec3s angular_impulse) {
    versors axes = glms_quat_mul(body->pose.rotation, body->inertia_rotation);
    return rotate(axes, glms_vec3_div(unrotate(axes, angular_impulse), body->inertia));
}

float point_inverse_mass(BodyPoint point, vec3s direction) {
    vec3s moment = glms_vec3_cross(point.arm, direction);
    return 1 / point.body->mass + glms_vec3_dot(moment, angular_response(point.body, moment));
}

static size_t place_of(const BodyImpulses *impulses, BodyId body) {
    return LOWER_BOUND(i, impulses->count, impulses->items[i].body < body);
}

vec3s point_velocity(const BodyImpulses *impulses, BodyPoint point) {
    const Body *body = point.body;
    vec3s linear = body->velocity;
    vec3s angular = glms_vec3_scale(body->angular_velocity, (float)RADIANS_PER_DEGREE);
    size_t place = place_of(impulses, body->id);
    if (place < impulses->count && impulses->items[place].body == body->id) {
        linear = vec3_add_scaled(linear, impulses->items[place].linear, 1 / body->mass);
        angular = glms_vec3_add(angular, angular_response(body, impulses->items[place].angular));
    }
    return glms_vec3_add(linear, glms_vec3_cross(angular, point.arm));
}

BodyImpulse *impulses_entry(BodyImpulses *impulses, BodyId body) {
    size_t place = place_of(impulses, body);
    if (place < impulses->count && impulses->items[place].body == body)
        return &impulses->items[place];
    if (!array_reserve(impulses, impulses->count + 1)) return NULL;
    BodyImpulse *entry = &impulses->items[place];
    memmove(entry + 1, entry, (impulses->count++ - place) * sizeof *entry);
    *entry = (BodyImpulse){.body = body};
    return entry;
}

bool impulses_add(BodyImpulses *impulses, BodyPoint point, vec3s impulse, bool wakes) {
    BodyImpulse *entry = impulses_entry(impulses, point.body->id);
    if (!entry) return false;
    entry->linear = glms_vec3_add(entry->linear, impulse);
    entry->angular = glms_vec3_add(entry->angular, glms_vec3_cross(point.arm, impulse));
    entry->wakes |= wakes;
    return true;
}
