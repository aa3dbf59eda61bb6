/* Quickhull on whole numbers. Every test of a point against a plane is exact, so coplanar and
 * repeated points need no tolerance, and the result is convex on every processor. */
#pragma once

#include "base/array.h"
#include "math/vector.h"

/* Coordinates are at most two to this power either way, which is what a float can hold. */
#define GRID_BITS 24

typedef struct GridPoint {
    int32_t at[3];
} GridPoint;

typedef struct HullFace {
    uint32_t corners[3];    /* anticlockwise from outside */
    uint32_t neighbours[3]; /* across the edge from each corner to the next */
    int64_t normal[3];      /* outward, of any length */
    uint32_t outside;       /* the first of a list of points that are above it */
    bool removed;
} HullFace;

/* Set the points, and leave the rest zero. */
typedef struct Quickhull {
    GridPoint *points;
    uint32_t point_count;
    ARRAY(HullFace) faces; /* the hull is those that are not `removed` */

    uint32_t *next_outside; /* for each point: the next in its face's list */
    uint32_t *fan;          /* for each point of a horizon: the new face whose base starts there */
    ARRAY(uint32_t) visible;
} Quickhull;

/* Leaves in `points` only the hull's corners, sorted, and makes its faces from those alone. So the
 * result depends on the hull, and not on the other points or on their order.
 * GAIT_BAD_VALUE: the points are within `min_thickness` of a plane. */
GaitStatus quickhull_build(Quickhull *hull, double min_thickness);

/* Frees all but the points. */
void quickhull_free(Quickhull *hull);
