#include "gait/spline.h"

#include "math/spline.h"
#include "platform/environment.h"
#include "platform/memory.h"

GaitStatus gait_spline_create(const GaitSplineDef *def, GaitSpline **out) {
    ENVIRONMENT_SCOPE;
    if (out) *out = NULL;
    if (def && def->count > GAIT_MAX_SPLINE_POINTS) return GAIT_TOO_LARGE;
    if (!def || !out || !spline_def_is_valid(def)) return GAIT_BAD_VALUE;
    *out = spline_create(def);
    return *out ? GAIT_OK : GAIT_NO_MEMORY;
}

void gait_spline_destroy(GaitSpline *spline) { memory_free(spline); }

double gait_spline_length(const GaitSpline *spline) { return spline ? spline->length : 0; }

GaitStatus gait_spline_at(const GaitSpline *spline, double distance, GaitVec3 *point,
                          GaitVec3 *tangent) {
    ENVIRONMENT_SCOPE;
    if (!spline || !isfinite(distance)) return GAIT_BAD_VALUE;
    SplineSample sample = spline_at(spline, distance);
    if (point) *point = sample.point;
    if (tangent) *tangent = sample.tangent;
    return GAIT_OK;
}

GaitStatus gait_spline_nearest(const GaitSpline *spline, GaitVec3 point, double *distance) {
    ENVIRONMENT_SCOPE;
    if (!spline || !distance || !point_within(point, GAIT_MAX_COORDINATE)) return GAIT_BAD_VALUE;
    *distance = spline_nearest(spline, point);
    return GAIT_OK;
}
