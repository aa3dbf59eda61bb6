/* A spline as plain data: its points, and how they are joined. math/spline.h has the curve. */
#pragma once

#include "gait/value.h"

typedef GaitSplineDef SplineDef;

/* Metres. A point that is closer than this to the one before gives no direction, and is skipped. */
#define SPLINE_MIN_GAP 1e-6

static inline size_t spline_def_bytes(const SplineDef *def) {
    return def->count * sizeof(GaitVec3);
}

/* The points of a def that has just been read lie in a reader's bytes, and are not aligned. */
static inline GaitVec3 spline_def_point(const SplineDef *def, size_t index) {
    GaitVec3 point;
    memcpy(&point, (const char *)def->points + index * sizeof point, sizeof point);
    return point;
}

bool spline_points_coincide(GaitVec3 a, GaitVec3 b);

/* Whether its points are in range, not too many, and not all in one place. */
bool spline_def_is_valid(const SplineDef *def);

/* Whether they would be saved as the same bytes. */
bool spline_defs_equal(const SplineDef *a, const SplineDef *b);
