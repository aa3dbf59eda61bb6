#include "collision/shapes/round.h"

/* In metres: a point that is nearer to the core than this has no direction from it. */
#define ON_CORE 1e-9

/* The search along an axis ends when the normal is this near to square with it, in radians. */
#define SQUARE_ENOUGH 1e-8
/* Newton's method takes two or three steps. This is enough for bisection alone. */
#define MAX_SEARCH_STEPS 48

/* In radians. It is above the rounding of a float rotation, and moves no point by a tolerance. */
#define PARALLEL 2e-6

/* In metres. A box that is further off than this is still on its way, and needs no point. */
#define NO_TOUCH 0.01

#define INLINE static inline __attribute__((always_inline))

static double clamp_to(double value, double limit) {
    value = value > -limit ? value : -limit;
    return value < limit ? value : limit;
}

static Point scaled(Point v, double by) { return (Point){v.x * by, v.y * by, v.z * by}; }

static Point add_scaled(Point from, Point v, double by) { return point_sum(from, scaled(v, by)); }

/* A point, and its offset from the nearest point of the core. */
typedef struct CoreOffset {
    Point at, offset;
    double outside; /* the fraction of its distance from the axis that is outside the core */
} CoreOffset;

static inline CoreOffset core_offset(const Round *round, Point at) {
    double radius = round->core_radius, squared = at.x * at.x + at.z * at.z;
    double outside = radius == 0 ? 1 : squared > radius * radius ? 1 - radius / sqrt(squared) : 0;
    return (CoreOffset){
        at, {at.x * outside, at.y - clamp_to(at.y, round->half_height), at.z * outside}, outside};
}

/* The second derivative, along an axis, of half the squared distance to the core. */
static double curvature(const CoreOffset *from, Point axis) {
    double vertical = from->offset.y == 0 ? 0 : axis.y * axis.y;
    if (from->outside == 0) return vertical;
    Point at = from->at;
    double outward = at.x * axis.x + at.z * axis.z;
    double radial = outward * outward / (at.x * at.x + at.z * at.z + DBL_MIN);
    return vertical + radial + from->outside * (axis.x * axis.x + axis.z * axis.z - radial);
}

/* The squared distance is convex along a segment, so this is Newton's method, kept in a bracket. */
static __attribute__((noinline)) double refine(const Round *round, const Point *center,
                                               const Point *half_axis, double t) {
    double low = -INFINITY, high = INFINITY;
    double negligible = SQUARE_ENOUGH * SQUARE_ENOUGH * point_dot(*half_axis, *half_axis);
    for (int step = 0; step < MAX_SEARCH_STEPS; step++) {
        CoreOffset from = core_offset(round, add_scaled(*center, *half_axis, t));
        double slope = point_dot(from.offset, *half_axis);
        double squared = point_dot(from.offset, from.offset);
        if (t == (slope < 0 ? 1 : -1) || slope * slope <= negligible * squared ||
            squared < ON_CORE * ON_CORE)
            break;
        *(slope < 0 ? &low : &high) = t;
        double next = clamp_to(t - slope / curvature(&from, *half_axis), 1);
        if (next == t) break;
        t = next > low && next < high ? next : (low + high) / 2;
    }
    return t;
}

/* Where a segment is nearest to the origin, from -1 at one end to 1 at the other. */
INLINE double nearest_to_origin(Point center, Point half_axis) {
    return clamp_to(-point_dot(center, half_axis) / (point_dot(half_axis, half_axis) + 1e-30), 1);
}

/* The point of a segment that is nearest to the core. The first guess is the answer for a sphere.
 */
INLINE CoreOffset search_segment(const Round *round, const Point *center, const Point *half_axis) {
    double t = nearest_to_origin(*center, *half_axis);
    if (round->half_height > 0) t = refine(round, center, half_axis, t);
    return core_offset(round, add_scaled(*center, *half_axis, t));
}

/* Level and of unit length: from the y axis toward the nearest point of a segment. */
static Point away_from_axis(Point center, Point half_axis) {
    center.y = half_axis.y = 0;
    Point away = add_scaled(center, half_axis, nearest_to_origin(center, half_axis));
    if (point_dot(away, away) < ON_CORE * ON_CORE) away = (Point){half_axis.z, 0, -half_axis.x};
    double length = sqrt(point_dot(away, away));
    return length < ON_CORE ? (Point){1, 0, 0} : scaled(away, 1 / length);
}

/* For a segment that meets the core at `inside`: out through a cap or the side, whichever is the
 * shorter move. A sphere's tie goes to the top. */
static __attribute__((noinline)) void way_out(const Round *round, Point center, Point half_axis,
                                              Point inside, ClosestPoint *closest) {
    Point side = away_from_axis(center, half_axis);
    double by_cap = fabs(center.y) - fabs(half_axis.y) - round->half_height;
    double by_side =
        point_dot(side, center) - fabs(point_dot(side, half_axis)) - round->core_radius;
    if (by_side > by_cap && round->half_height > 0) {
        Point point = add_scaled((Point){0, inside.y, 0}, away_from_axis(inside, (Point){0}),
                                 round->core_radius);
        *closest = (ClosestPoint){point, side, by_side, FEATURE_CURVE};
        return;
    }
    double up = center.y < 0 ? -1 : 1;
    *closest = (ClosestPoint){{inside.x, up * round->half_height, inside.z},
                              {0, up, 0},
                              by_cap,
                              round->core_radius > 0 ? FEATURE_FACE : FEATURE_CURVE};
}

/* Along a side, every point is as near. The one given tells the motor how high the obstacle is. */
static void slide_along_side(const Round *round, Point center, Point half_axis,
                             ClosestPoint *closest) {
    if (fabs(half_axis.x) + fabs(half_axis.z) >= PARALLEL * fabs(half_axis.y) ||
        fabs(closest->normal.y) > 2 * PARALLEL)
        return;
    double end = center.y + half_axis.y;
    closest->point.y = clamp_to(end, round->half_height);
    closest->feature =
        round->core_radius > 0 && closest->point.y != end ? FEATURE_RIM : FEATURE_CURVE;
}

bool round_closest(const Round *round, const QueryShape *capsule, double max_separation,
                   ClosestPoint *closest) {
    const Point *center = &capsule->center, *half_axis = capsule->half_axes;
    CoreOffset from = search_segment(round, center, half_axis);
    double distance = sqrt(point_dot(from.offset, from.offset)),
           radii = round->convex_radius + capsule->radius;
    if (distance < ON_CORE) {
        way_out(round, *center, *half_axis, from.at, closest);
        closest->point = add_scaled(closest->point, closest->normal, round->convex_radius);
        closest->separation -= radii;
        return closest->separation < max_separation;
    }
    if (distance - radii >= max_separation) return false;
    Point normal = scaled(from.offset, 1 / distance);
    *closest = (ClosestPoint){add_scaled(from.at, normal, round->convex_radius - distance), normal,
                              distance - radii, FEATURE_CURVE};
    if (round->half_height == 0) return true;
    if (round->core_radius > 0 && from.offset.y != 0)
        closest->feature = from.outside > 0 ? FEATURE_RIM : FEATURE_FACE;
    slide_along_side(round, *center, *half_axis, closest);
    return true;
}

/* The point that is furthest along a unit direction. */
static ClosestPoint support(const Round *round, Point direction) {
    double level = sqrt(direction.x * direction.x + direction.z * direction.z);
    double scale = level > 0 ? round->core_radius / level : 0;
    Point core = {direction.x * scale, copysign(round->half_height, direction.y),
                  direction.z * scale};
    return (ClosestPoint){add_scaled(core, direction, round->convex_radius), direction, 0,
                          round->core_radius > 0 ? FEATURE_RIM : FEATURE_CURVE};
}

/* The search for what separates a box from a round shape. */
typedef struct BoxSearch {
    const Round *round;
    const QueryShape *box;
    ClosestPoint *closest;
    double point_distance; /* from the box to closest->point */
} BoxSearch;

/* Any direction separates the two by no more than their distance, so the greatest is the best. */
static void try_normal(BoxSearch *search, Point normal) {
    Point between = point_subtract(search->box->center, support(search->round, normal).point);
    double separation = point_dot(normal, between) - query_shape_extent(search->box, normal);
    if (separation <= search->closest->separation) return;
    search->closest->separation = separation;
    search->closest->normal = normal;
}

/* Where flat parts meet, one normal comes with several points, of which only some touch the box. */
static void try_point(BoxSearch *search, const ClosestPoint *candidate) {
    if (search->closest->separation > NO_TOUCH) return;
    Point offset = point_subtract(candidate->point, search->box->center), inside = {0};
    for (const Point *axis = search->box->half_axes; axis < search->box->half_axes + 3; axis++)
        inside = add_scaled(inside, *axis,
                            clamp_to(point_dot(offset, *axis) / point_dot(*axis, *axis), 1));
    offset = point_subtract(offset, inside);
    double distance = sqrt(point_dot(offset, offset));
    if (distance >= search->point_distance) return;
    search->point_distance = distance;
    search->closest->point = candidate->point;
    search->closest->feature = candidate->feature;
}

/* Against a core that is smaller by `inset`. */
static void try_edges(BoxSearch *search, double inset) {
    Round round = *search->round;
    round.core_radius -= fmin(inset, round.core_radius / 2);
    round.half_height -= fmin(inset, round.half_height / 2);
    const Point *axes = search->box->half_axes;
    for (int edge = 0; edge < 12; edge++) {
        int along = edge / 4;
        Point middle = add_scaled(search->box->center, axes[(along + 1) % 3], edge & 1 ? 1 : -1);
        middle = add_scaled(middle, axes[(along + 2) % 3], edge & 2 ? 1 : -1);
        ClosestPoint candidate;
        round_closest(&round, &(QueryShape){middle, .half_axes = {axes[along]}}, INFINITY,
                      &candidate);
        try_normal(search, candidate.normal);
        if (inset == 0) try_point(search, &candidate);
    }
}

/* A box is nearest at one of its edges, or else along the normal of one of its faces. */
static __attribute__((noinline)) void closest_to_box(const Round *round, const QueryShape *box,
                                                     ClosestPoint *closest) {
    *closest = (ClosestPoint){.separation = -INFINITY};
    BoxSearch search = {round, box, closest, INFINITY};
    try_edges(&search, 0);
    for (int face = 0; face < 6; face++) {
        Point axis = box->half_axes[face / 2];
        ClosestPoint candidate =
            support(round, scaled(axis, (face & 1 ? 1 : -1) / sqrt(point_dot(axis, axis))));
        try_normal(&search, candidate.normal);
        try_point(&search, &candidate);
    }
    /* An edge that cuts a cylinder's rim has no normal from it, but has one from just inside. */
    static const double insets[] = {1e-3, 3e-2};
    for (size_t i = 0; i < COUNT_OF(insets); i++)
        if (round->core_radius > 0 && closest->separation <= 0) try_edges(&search, insets[i]);
}

bool round_contains(const Round *round, Point point) {
    if (round->convex_radius == 0)
        return fabs(point.y) < round->half_height &&
               point.x * point.x + point.z * point.z < round->core_radius * round->core_radius;
    Point offset = core_offset(round, point).offset;
    return point_dot(offset, offset) < round->convex_radius * round->convex_radius;
}

/* Conservative advancement: the separation is convex in the distance moved, so a step to its
 * tangent's zero never passes the touch. */
bool round_cast(const Round *round, QueryShape *shape, RoundCast *cast, ClosestPoint *touch) {
    Point origin = shape->center;
    for (int step = 1; cast->distance <= cast->limit; step++) {
        shape->center = point_along(origin, cast->direction, cast->distance);
        if (shape->is_box)
            closest_to_box(round, shape, touch);
        else
            round_closest(round, shape, INFINITY, touch);
        double approach = -point_dot(touch->normal, point_from_vec3(cast->direction));
        bool arrived = touch->separation <= cast->tolerance;
        if (approach <= SWEEP_MIN_APPROACH) return arrived && step > 1;
        if (arrived || step == SWEEP_MAX_STEPS) return true;
        cast->distance += touch->separation / approach;
    }
    return false;
}
