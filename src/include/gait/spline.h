/* A curve through points, measured by the distance along it. It belongs to no world and never
 * changes, so any thread may read it. gait/value.h has GaitSplineDef, and gait_spline, which makes
 * a def into a value for a script. */
#pragma once

#include "gait/value.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct GaitSpline GaitSpline;

/* It copies the points. GAIT_TOO_LARGE: there are over GAIT_MAX_SPLINE_POINTS. GAIT_BAD_VALUE: one
 * is not within GAIT_MAX_COORDINATE, or no two are apart. */
GAIT_API GaitStatus gait_spline_create(const GaitSplineDef *def, GaitSpline **out);
GAIT_API void gait_spline_destroy(GaitSpline *spline);

/* In metres. 0 for NULL. */
GAIT_API double gait_spline_length(const GaitSpline *spline);

/* The point at a distance along it, and the unit tangent there. Either output may be NULL. The
 * distance wraps round a closed spline, and stops at the ends of an open one. */
GAIT_API GaitStatus gait_spline_at(const GaitSpline *spline, double distance, GaitVec3 *point,
                                   GaitVec3 *tangent);

/* The distance along it at which it is nearest to a point. */
GAIT_API GaitStatus gait_spline_nearest(const GaitSpline *spline, GaitVec3 point, double *distance);

#ifdef __cplusplus
}
#endif
