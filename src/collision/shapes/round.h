/* Spheres, capsules and cylinders, as one shape with one narrow phase. It is worked in doubles, so
 * a planet is as smooth as a ball. Everything is in the shape's own coordinates. */
#pragma once

#include "collision/shapes/body.h"

/* The points within `convex_radius` of a core, which is a cylinder about the y axis. A capsule's
 * core has no radius, a sphere's has no height either, and a cylinder has no convex radius. */
typedef struct Round {
    double core_radius, half_height, convex_radius;
} Round;

static inline bool shape_is_round(BodyShape shape) {
    return shape != BODY_BOX && !shape_has_mesh(shape);
}

static inline Round round_of(const Body *body) {
    double radius = body->radius, half = body->height / 2.0;
    if (body->shape == BODY_SPHERE) return (Round){0, 0, radius};
    return body->shape == BODY_CAPSULE ? (Round){0, half - radius, radius}
                                       : (Round){radius, half, 0};
}

/* What a query moves or places: a point, sphere or capsule, which has one half axis, or a box,
 * which has three and no radius. */
typedef struct QueryShape {
    Point center;
    double radius;
    bool is_box;
    Point half_axes[3];
} QueryShape;

/* How far it reaches from its centre along a unit direction. */
static inline double query_shape_extent(const QueryShape *shape, Point direction) {
    double extent = shape->radius;
    for (int i = 0; i < (shape->is_box ? 3 : 1); i++)
        extent += fabs(point_dot(direction, shape->half_axes[i]));
    return extent;
}

typedef enum Feature {
    FEATURE_CURVE, /* all of a sphere or a capsule, and a cylinder's side */
    FEATURE_FACE,
    FEATURE_RIM, /* between a cylinder's cap and its side */
} Feature;

/* Where a convex body is nearest to a query's shape. */
typedef struct ClosestPoint {
    Point point;  /* on the body */
    Point normal; /* unit, toward the query's shape */
    double separation;
    Feature feature;
} ClosestPoint;

/* False unless the separation is below the maximum. Where the capsule lies along the side, the
 * point is the one furthest along its half axis. Where its axis meets the core, the normal is a
 * short way out, but perhaps not the shortest. */
bool round_closest(const Round *round, const QueryShape *capsule, double max_separation,
                   ClosestPoint *closest);

bool round_contains(const Round *round, Point point);

/* A move along a unit direction, over a range of distances. */
typedef struct RoundCast {
    vec3s direction;
    double distance; /* where to start; then that of the touch */
    double limit;
    double tolerance; /* it has arrived once the separation is below this */
} RoundCast;

/* False if it never touches, or if it starts overlapping and is not closing. Moves the shape. */
bool round_cast(const Round *round, QueryShape *shape, RoundCast *cast, ClosestPoint *touch);

/* Where a line enters a sphere that is `margin` larger than the one round the shape, and where it
 * leaves. Either may be behind its origin. */
static inline bool round_bounds_line(const Round *round, double margin, Point origin,
                                     vec3s direction, double *enter, double *leave) {
    double radius = round->core_radius + round->half_height + round->convex_radius + margin;
    Point along = point_from_vec3(direction);
    double scale = 1 / point_dot(along, along), middle = -point_dot(origin, along) * scale;
    Point nearest = point_along(origin, direction, middle);
    double squared = (radius * radius - point_dot(nearest, nearest)) * scale;
    if (squared < 0) return false;
    *enter = middle - sqrt(squared);
    *leave = middle + sqrt(squared);
    return true;
}

/* A sweep has arrived once its separation is below this, in metres. */
#define SWEEP_TOLERANCE 1e-5f
/* The same for rays and downward casts, whose heights must not flicker from tick to tick. */
#define FINE_TOLERANCE 1e-7
/* It is not closing on a surface unless the separation shrinks by this much for each metre. */
#define SWEEP_MIN_APPROACH 1e-5f
/* Enough for a graze, where each step only quarters the separation. */
#define SWEEP_MAX_STEPS 32
