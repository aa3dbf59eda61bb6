/* A curve through points, measured by arc length: one cubic Bézier segment from each to the next.
 * It takes only arithmetic and square roots, so every target gives the same bits. */
#pragma once

#include "base/spline_def.h"
#include "math/vector.h"

typedef struct GaitSpline Spline;
typedef struct SplineSegment SplineSegment;
typedef struct SplineBounds SplineBounds;

/* It never changes. Its arrays follow it in the same block. */
struct GaitSpline {
    SplineDef def;
    double length;
    size_t count; /* of segments */
    SplineSegment *segments;
    SplineBounds *tree;
};

typedef struct SplineSample {
    Point point, tangent;
} SplineSample;

/* The bytes that the spline of a valid def takes. */
size_t spline_size(const SplineDef *def);
/* Builds it in that much memory, aligned for a double, from which it must not be moved. */
Spline *spline_build(const SplineDef *def, void *memory);
/* The same in new memory, for memory_free; or NULL. */
Spline *spline_create(const SplineDef *def);

/* Takes any finite distance. It wraps round a closed spline, and stops at an open one's ends. */
SplineSample spline_at(const Spline *spline, double distance);

/* Visits the corners of a line that stays within `tolerance` metres of it, up to a limit on their
 * number that is about that on a spline's points, from its start to its end. It stops, and gives
 * false, if `visit` does. */
bool spline_flatten(const Spline *spline, double tolerance, bool (*visit)(Point, void *),
                    void *context);

/* The distance along it of its nearest point. Less than the length, if it is closed. */
double spline_nearest(const Spline *spline, Point point);
