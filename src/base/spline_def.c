#include "base/spline_def.h"

#include <math.h>

bool spline_points_coincide(GaitVec3 a, GaitVec3 b) {
    double x = a.x - b.x, y = a.y - b.y, z = a.z - b.z;
    return x * x + y * y + z * z < SPLINE_MIN_GAP * SPLINE_MIN_GAP;
}

bool spline_def_is_valid(const SplineDef *def) {
    if (!def->points || def->count > GAIT_MAX_SPLINE_POINTS) return false;
    bool has_length = false;
    for (size_t i = 0; i < def->count; i++) {
        GaitVec3 point = spline_def_point(def, i);
        if (!(fabs(point.x) <= GAIT_MAX_COORDINATE && fabs(point.y) <= GAIT_MAX_COORDINATE &&
              fabs(point.z) <= GAIT_MAX_COORDINATE))
            return false;
        has_length = has_length || !spline_points_coincide(point, spline_def_point(def, 0));
    }
    return has_length;
}

bool spline_defs_equal(const SplineDef *a, const SplineDef *b) {
    return a->count == b->count && a->closed == b->closed && a->straight == b->straight &&
           memcmp((const char *)a->points, (const char *)b->points, spline_def_bytes(a)) == 0;
}
