/* The shape of every character, and of every query but a ray. */
#pragma once

#include "collision/shapes/frame.h"

/* The points within `radius` of a segment, relative to some origin. A sphere has a == b. */
typedef struct Capsule {
    vec3s a, b;
    float radius;
} Capsule;

static inline vec3s capsule_center(Capsule capsule) {
    return glms_vec3_scale(glms_vec3_add(capsule.a, capsule.b), 0.5f);
}

/* From the centre to one end of the axis. */
static inline vec3s capsule_half_axis(Capsule capsule) {
    return glms_vec3_scale(glms_vec3_sub(capsule.b, capsule.a), 0.5f);
}

/* Half the size of a capsule's bounding box. */
static inline vec3s capsule_half_extent(vec3s half_axis, float radius) {
    return vec3_of(fabsf(half_axis.x) + radius, fabsf(half_axis.y) + radius,
                   fabsf(half_axis.z) + radius);
}

/* A capsule at the origin of its own frame, with its axis along y. */
typedef struct FramedCapsule {
    Frame frame;
    float half_length, radius;
} FramedCapsule;

static inline __attribute__((always_inline)) FramedCapsule framed_capsule(Point origin,
                                                                          Capsule capsule) {
    vec3s half_axis = capsule_half_axis(capsule);
    Point center = point_add(origin, capsule_center(capsule));
    if (half_axis.x == 0 && half_axis.z == 0)
        return (FramedCapsule){
            {center, {{1, 0, 0}}, {{0, 1, 0}}, {{0, 0, 1}}}, fabsf(half_axis.y), capsule.radius};
    vec3s y = vec3_unit_or(half_axis, vec3_of(0, 1, 0));
    vec3s across = fabsf(y.x) < 0.7f ? vec3_of(1, 0, 0) : vec3_of(0, 1, 0);
    vec3s x = vec3_unit_or(vec3_flatten(across, y), across);
    return (FramedCapsule){
        {center, x, y, glms_vec3_cross(x, y)}, glms_vec3_norm(half_axis), capsule.radius};
}
