/* A convex hull: a mesh that is filled, and that knows its corners. */
#pragma once

#include "base/text.h"
#include "collision/mesh/mesh.h"

#define HULL_MAX_POINTS 100000

/* In metres: how far a point may be from the origin along an axis, and the thinnest hull. */
#define HULL_MAX_COORDINATE 1e6
#define HULL_MIN_THICKNESS 1e-4

/* The smallest convex shape that holds the points, which may repeat or lie inside it. The caller
 * holds the one reference. Unless memory runs out, a failure adds its cause to `error`.
 * GAIT_BAD_VALUE: under four points, one that is out of range, or a flat hull.
 * GAIT_TOO_LARGE: too many points. */
GaitStatus hull_create(const vec3s *points, size_t count, Mesh **out, Text *error);

/* Its corners. They make the same hull again, with the same hash. */
const vec3s *hull_points(const Mesh *hull, size_t *count);

/* One for each triangle. */
const HullPlane *hull_planes(const Mesh *hull);
