/* Directions and offsets are cglm's float vec3s; places in the world are doubles. */
#pragma once

#include "gait/types.h"

#include <cglm/struct/quat.h>
#include <cglm/struct/vec3.h>

typedef GaitVec3 Point;

static inline vec3s vec3_of(float x, float y, float z) { return (vec3s){{x, y, z}}; }

static inline vec3s vec3_from_point(Point p) { return vec3_of((float)p.x, (float)p.y, (float)p.z); }

static inline Point point_from_vec3(vec3s v) { return (Point){v.x, v.y, v.z}; }

static inline Point point_add(Point p, vec3s offset) {
    return (Point){p.x + offset.x, p.y + offset.y, p.z + offset.z};
}

/* to - from, subtracted before rounding so that it is as fine far from the origin as near it. */
static inline vec3s point_offset(Point from, Point to) {
    return vec3_from_point((Point){to.x - from.x, to.y - from.y, to.z - from.z});
}

/* A point of doubles as the sum of two of floats. Taking the first from nearby floats is exact. */
typedef struct SplitPoint {
    vec3s coarse, fine;
} SplitPoint;

static inline SplitPoint split_point(Point p) {
    vec3s coarse = vec3_from_point(p);
    return (SplitPoint){coarse, point_offset(point_from_vec3(coarse), p)};
}

/* False for NaN. */
static inline bool point_within(Point p, double limit) {
    return fabs(p.x) <= limit && fabs(p.y) <= limit && fabs(p.z) <= limit;
}

static inline Point point_lerp(Point from, Point to, double t) {
    return (Point){from.x + (to.x - from.x) * t, from.y + (to.y - from.y) * t,
                   from.z + (to.z - from.z) * t};
}

static inline double point_dot(Point a, Point b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

static inline Point point_cross(Point a, Point b) {
    return (Point){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline Point point_sum(Point a, Point b) { return (Point){a.x + b.x, a.y + b.y, a.z + b.z}; }

static inline Point point_subtract(Point a, Point b) {
    return (Point){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline Point point_along(Point from, vec3s direction, double distance) {
    return (Point){from.x + direction.x * distance, from.y + direction.y * distance,
                   from.z + direction.z * distance};
}

/* v + direction * amount */
static inline vec3s vec3_add_scaled(vec3s v, vec3s direction, float amount) {
    return glms_vec3_add(v, glms_vec3_scale(direction, amount));
}

/* What is left of v without its part along a unit normal. */
static inline vec3s vec3_flatten(vec3s v, vec3s normal) {
    return vec3_add_scaled(v, normal, -glms_vec3_dot(v, normal));
}

/* v, shortened if need be. */
static inline vec3s vec3_no_longer_than(vec3s v, float length) {
    return glms_vec3_norm2(v) > length * length ? glms_vec3_scale_as(v, length) : v;
}

/* v at unit length, or `fallback` where v is too short to have a direction. */
static inline vec3s vec3_unit_or(vec3s v, vec3s fallback) {
    float length = glms_vec3_norm(v);
    return length > 1e-12f ? glms_vec3_divs(v, length) : fallback;
}
