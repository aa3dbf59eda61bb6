/* The turn between two poses of a carrier, and how far it moves a point. */
#pragma once

#include "collision/shapes/pose.h"

/* A quaternion in doubles, so that the turns of many ticks add up to the whole without drift. */
typedef struct Spin {
    Point axis;
    double w;
} Spin;

static inline Spin spin_between(versors a, versors b) {
    if (rotations_equal(a, b)) return (Spin){.w = 1};
    double ax = a.x, ay = a.y, az = a.z, aw = a.w;
    return (Spin){{b.x * aw - b.w * ax - b.y * az + b.z * ay,
                   b.y * aw - b.w * ay - b.z * ax + b.x * az,
                   b.z * aw - b.w * az - b.x * ay + b.y * ax},
                  b.w * aw + b.x * ax + b.y * ay + b.z * az};
}

/* How far a spin moves the end of a vector. */
static inline vec3s spin_shift(const Spin *spin, Point v) {
    Point across = point_cross(spin->axis, v), inward = point_cross(spin->axis, across);
    double w = spin->w, scale = 2 / (point_dot(spin->axis, spin->axis) + w * w);
    return vec3_from_point((Point){scale * (w * across.x + inward.x),
                                   scale * (w * across.y + inward.y),
                                   scale * (w * across.z + inward.z)});
}

static inline vec3s spun(const Spin *spin, vec3s v) {
    return glms_vec3_add(v, spin_shift(spin, point_from_vec3(v)));
}

/* How far the point `at` goes with a body. */
static inline vec3s shift_between(Pose from, Pose to, Point at) {
    vec3s shift = point_offset(from.position, to.position);
    if (rotations_equal(from.rotation, to.rotation)) return shift;
    Spin spin = spin_between(from.rotation, to.rotation);
    return glms_vec3_add(shift, spin_shift(&spin, point_subtract(at, from.position)));
}
