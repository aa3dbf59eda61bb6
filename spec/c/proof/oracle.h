/* Geometry done the slow, plain way, in doubles, to check the real thing against. It reads bodies
 * as data and calls the collision layer only to read back what a mesh holds. */
#pragma once

#include "base/array.h"
#include "collision/space.h"

typedef struct Segment {
    Point a, b;
} Segment;

typedef struct Triangle {
    Point corners[3];
} Triangle;

/* A body's surface, in its own coordinates. */
typedef struct Surface {
    const Body *body;
    ARRAY(Triangle) triangles; /* none for a sphere, capsule or cylinder */
    double reach;              /* from the body's origin */
} Surface;

/* Aborts if memory runs out. The body must outlast it. */
Surface surface_of(const Body *body);
void surface_free(Surface *surface);

Point oracle_turn(versors rotation, Point v);
Point oracle_to_local(const Pose *pose, Point world);
Point oracle_to_world(const Pose *pose, Point local);
Segment oracle_localize(const Pose *pose, Segment world);

/* A lower bound on triangle_distance that is quick to find. */
double triangle_box_distance(const Triangle *triangle, Segment segment);
double triangle_distance(const Triangle *triangle, Segment segment);
double segment_distance(Segment first, Segment second);

/* The share of the way along a segment at which it crosses the triangle, or infinity. */
double triangle_crossing(const Triangle *triangle, Segment segment);

/* These take a segment in the body's coordinates. Distances above `limit` are given as `limit`.
 * Inside a box or a hull the distance is zero, and inside a round shape negative. */
double surface_distance(const Surface *surface, Segment segment, double limit);
double surface_crossing(const Surface *surface, Segment segment);

/* The least value of a convex function of a share from 0 to 1. */
double convex_minimum(double (*function)(double share, const void *context), const void *context);

static inline Point plus(Point a, Point b) { return (Point){a.x + b.x, a.y + b.y, a.z + b.z}; }
static inline Point minus(Point a, Point b) { return (Point){a.x - b.x, a.y - b.y, a.z - b.z}; }
static inline Point times(Point a, double s) { return (Point){a.x * s, a.y * s, a.z * s}; }
static inline double inner(Point a, Point b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline Point outer(Point a, Point b) {
    return (Point){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
static inline double length_of(Point a) { return sqrt(inner(a, a)); }

static inline Segment segment_moved(Segment segment, Point by) {
    return (Segment){plus(segment.a, by), plus(segment.b, by)};
}
