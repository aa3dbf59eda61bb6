/* Vectors and rotations as plain data, and back. */
#pragma once

#include "base/value.h"
#include "math/vector.h"

static inline Value value_of_vec3(vec3s v) { return gait_vec(point_from_vec3(v)); }

static inline Value value_of_rotation(versors q) {
    return gait_quat((GaitQuat){q.x, q.y, q.z, q.w});
}

static inline versors rotation_of_value(const Value *value) {
    GaitQuat q = value->quat;
    return (versors){{(float)q.x, (float)q.y, (float)q.z, (float)q.w}};
}

/* At unit length. False if it has no length to speak of. */
static inline bool direction_of(Point p, vec3s *direction) {
    double length = sqrt(point_dot(p, p));
    if (!(length > 0 && isfinite(length))) return false;
    *direction = vec3_from_point((Point){p.x / length, p.y / length, p.z / length});
    return true;
}
