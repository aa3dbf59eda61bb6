/* How a body has turned between two poses, and how far that has moved its points. */
#pragma once

#include "collision/shapes/pose.h"
#include "math/rotation.h"

/* A quaternion in doubles, so that the turns of many ticks add up to the whole without drift. It
 * need not be of unit length. */
typedef struct DeltaRotation {
    Point axis;
    double w;
} DeltaRotation;

static inline DeltaRotation delta_rotation(versors a, versors b) {
    if (rotations_equal(a, b)) return (DeltaRotation){.w = 1};
    double ax = a.x, ay = a.y, az = a.z, aw = a.w;
    return (DeltaRotation){{b.x * aw - b.w * ax - b.y * az + b.z * ay,
                            b.y * aw - b.w * ay - b.z * ax + b.x * az,
                            b.z * aw - b.w * az - b.x * ay + b.y * ax},
                           b.w * aw + b.x * ax + b.y * ay + b.z * az};
}

/* How far a rotation moves the tip of a vector. */
static inline vec3s delta_displacement(const DeltaRotation *delta, Point v) {
    Point across = point_cross(delta->axis, v), inward = point_cross(delta->axis, across);
    double w = delta->w, scale = 2 / (point_dot(delta->axis, delta->axis) + w * w);
    return vec3_from_point((Point){scale * (w * across.x + inward.x),
                                   scale * (w * across.y + inward.y),
                                   scale * (w * across.z + inward.z)});
}

static inline vec3s delta_rotate(const DeltaRotation *delta, vec3s v) {
    return glms_vec3_add(v, delta_displacement(delta, point_from_vec3(v)));
}

/* How far the point `at` goes if it is fixed to a body that moves between two poses. */
static inline vec3s displacement_at(Pose from, Pose to, Point at) {
    vec3s translation = point_offset(from.position, to.position);
    if (rotations_equal(from.rotation, to.rotation)) return translation;
    DeltaRotation delta = delta_rotation(from.rotation, to.rotation);
    return glms_vec3_add(translation,
                         delta_displacement(&delta, point_subtract(at, from.position)));
}
