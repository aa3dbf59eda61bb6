#include "math/spline.h"

#include "base/array.h"

/* A segment is measured, and searched, in this many equal spans of its parameter. */
enum { SPANS = 8 };

/* Enough to bisect a span down to the last bits, should Newton's method be of no help. */
enum { MAX_ITERATIONS = 50 };
#define PARAMETER_TOLERANCE 1e-13

/* At t from 0 to 1, it is at start + t * (linear + t * (square + t * cube)). */
struct SplineSegment {
    Point start, linear, square, cube;
    double distances[SPANS + 1]; /* along the whole spline, at the edges of its spans */
};

/* The tree is in preorder. A node over segments [first, end) has those before the middle in its
 * first child. */
struct SplineBounds {
    Point min, max;
};

static Point scaled(Point p, double by) { return (Point){p.x * by, p.y * by, p.z * by}; }
static Point add_scaled(Point p, Point q, double by) { return point_sum(p, scaled(q, by)); }
static double length_of(Point p) { return sqrt(point_dot(p, p)); }

static Point offset_at(const SplineSegment *s, double t) {
    return scaled(add_scaled(s->linear, add_scaled(s->square, s->cube, t), t), t);
}

static Point velocity_at(const SplineSegment *s, double t) {
    return add_scaled(s->linear, add_scaled(scaled(s->square, 2), s->cube, 3 * t), t);
}

static Point acceleration_at(const SplineSegment *s, double t) {
    return add_scaled(scaled(s->square, 2), s->cube, 6 * t);
}

/* From the start of a span to t, by five-point Gauss-Legendre quadrature. */
static double length_within(const SplineSegment *s, int span, double t) {
    static const double nodes[] = {-0.906179845938664, -0.5384693101056831, 0, 0.5384693101056831,
                                   0.906179845938664};
    static const double weights[] = {0.23692688505618908, 0.47862867049936647, 0.5688888888888889,
                                     0.47862867049936647, 0.23692688505618908};
    double from = (double)span / SPANS, half = (t - from) / 2, sum = 0;
    for (size_t i = 0; i < COUNT_OF(nodes); i++)
        sum += weights[i] * length_of(velocity_at(s, from + half * (1 + nodes[i])));
    return sum * half;
}

/* The Bézier handle at one end of `chord`, where it meets the chord `other`. Both point forward.
 *
 * It bisects the turn, and has the length that would draw a circle's arc. So it reaches at most a
 * third of the way along the chord, and the curve can neither loop nor double back. It reaches
 * aside by at most a third of the shorter chord, so a long segment does not swing wide of a tight
 * corner. */
static Point handle_of(Point chord, Point other) {
    double length = length_of(chord), other_length = length_of(other);
    Point sum = add_scaled(scaled(chord, 1 / length), other, 1 / other_length);
    double cosine = fmin(length_of(sum) / 2, 1), sine = sqrt(1 - cosine * cosine); /* of half */
    if (cosine < SPLINE_MIN_GAP) return (Point){0, 0, 0}; /* it turns straight back */
    double reach = 2 * length / (3 * (1 + cosine)), max_aside = fmin(length, other_length) / 3;
    if (reach * sine > max_aside) reach = max_aside / sine;
    return scaled(sum, reach / (2 * cosine));
}

/* Sets each segment's start, and its chord as `linear`. Returns how many there are. */
static size_t join_points(const SplineDef *def, SplineSegment *segments) {
    size_t count = 0;
    Point last = def->points[0];
    for (size_t i = 1; i < def->count + def->closed; i++) {
        Point next = def->points[i % def->count];
        if (spline_points_coincide(last, next)) continue;
        segments[count++] = (SplineSegment){last, .linear = point_subtract(next, last)};
        last = next;
    }
    return count;
}

/* The end of an open spline points along its chord. */
static void smooth_segments(Spline *spline) {
    SplineSegment *segments = spline->segments;
    Point first = segments[0].linear, last = segments[spline->count - 1].linear;
    Point before = spline->def.closed ? last : first, beyond = spline->def.closed ? first : last;
    for (size_t i = 0; i < spline->count; i++) {
        Point chord = segments[i].linear;
        Point out = scaled(handle_of(chord, before), 3);
        Point in =
            scaled(handle_of(chord, i + 1 < spline->count ? segments[i + 1].linear : beyond), 3);
        segments[i].linear = out;
        segments[i].square = add_scaled(point_subtract(scaled(chord, 3), in), out, -2);
        segments[i].cube = add_scaled(point_sum(out, in), chord, -2);
        before = chord;
    }
}

static void measure_segments(Spline *spline) {
    for (SplineSegment *s = spline->segments; s < spline->segments + spline->count; s++) {
        s->distances[0] = spline->length;
        double length = 0;
        for (int span = 0; span < SPANS; span++) {
            length += length_within(s, span, (span + 1.0) / SPANS);
            s->distances[span + 1] = spline->length + length;
        }
        if (spline->def.straight) s->distances[SPANS] = spline->length + length_of(s->linear);
        spline->length = s->distances[SPANS];
    }
}

static void enclose(SplineBounds *bounds, Point p) {
    Point *min = &bounds->min, *max = &bounds->max;
    *min = (Point){fmin(min->x, p.x), fmin(min->y, p.y), fmin(min->z, p.z)};
    *max = (Point){fmax(max->x, p.x), fmax(max->y, p.y), fmax(max->z, p.z)};
}

static size_t middle_of(size_t first, size_t end) { return first + (end - first) / 2; }

static size_t second_child(size_t node, size_t first, size_t end) {
    return node + 2 * (middle_of(first, end) - first);
}

/* A segment lies within its four control points. */
static void build_tree(Spline *spline, size_t node, size_t first, size_t end) {
    SplineBounds *bounds = &spline->tree[node];
    if (end - first == 1) {
        const SplineSegment *s = &spline->segments[first];
        Point finish = point_sum(s->start, offset_at(s, 1));
        *bounds = (SplineBounds){s->start, s->start};
        enclose(bounds, add_scaled(s->start, s->linear, 1.0 / 3));
        enclose(bounds, add_scaled(finish, velocity_at(s, 1), -1.0 / 3));
        enclose(bounds, finish);
        return;
    }
    size_t second = second_child(node, first, end);
    build_tree(spline, node + 1, first, middle_of(first, end));
    build_tree(spline, second, middle_of(first, end), end);
    *bounds = spline->tree[node + 1];
    enclose(bounds, spline->tree[second].min);
    enclose(bounds, spline->tree[second].max);
}

size_t spline_size(const SplineDef *def) {
    return sizeof(Spline) +
           def->count * (sizeof(SplineSegment) + 2 * sizeof(SplineBounds) + sizeof(Point));
}

Spline *spline_build(const SplineDef *def, void *memory) {
    Spline *spline = memory;
    *spline = (Spline){*def, .segments = (SplineSegment *)(spline + 1)};
    spline->tree = (SplineBounds *)(spline->segments + def->count);
    spline->def.points =
        memcpy(spline->tree + 2 * def->count, (const char *)def->points, spline_def_bytes(def));
    spline->count = join_points(&spline->def, spline->segments);
    if (!def->straight) smooth_segments(spline);
    measure_segments(spline);
    build_tree(spline, 0, 0, spline->count);
    return spline;
}

Spline *spline_create(const SplineDef *def) {
    void *memory = memory_alloc(spline_size(def));
    return memory ? spline_build(def, memory) : NULL;
}

/* Newton's method for a rising function, kept by bisection to the interval that holds its root. */
typedef struct RootSearch {
    double low, high, t;
} RootSearch;

/* Takes the function's value and slope at t. Returns whether to go on. */
static bool refine(RootSearch *search, double value, double slope) {
    double t = search->t;
    if (value == 0) return false;
    *(value < 0 ? &search->low : &search->high) = t;
    double next = slope > 0 ? t - value / slope : -1;
    search->t =
        next >= search->low && next <= search->high ? next : (search->low + search->high) / 2;
    return fabs(search->t - t) > PARAMETER_TOLERANCE;
}

static double parameter_at(const SplineSegment *s, double distance) {
    if (distance >= s->distances[SPANS]) return 1;
    int span = (int)LOWER_BOUND(i, SPANS - 1, s->distances[i + 1] <= distance);
    double left = distance - s->distances[span];
    double share = left / (s->distances[span + 1] - s->distances[span]);
    RootSearch search = {(double)span / SPANS, (span + 1.0) / SPANS, (span + share) / SPANS};
    for (int i = 0; i < MAX_ITERATIONS; i++)
        if (!refine(&search, length_within(s, span, search.t) - left,
                    length_of(velocity_at(s, search.t))))
            break;
    return search.t;
}

SplineSample spline_at(const Spline *spline, double distance) {
    if (spline->def.closed) distance = fmod(distance, spline->length);
    if (distance < 0) distance = spline->def.closed ? distance + spline->length : 0;
    const SplineSegment *s = &spline->segments[LOWER_BOUND(
        i, spline->count - 1, spline->segments[i].distances[SPANS] <= distance)];
    double t = parameter_at(s, distance);
    Point velocity = velocity_at(s, t), chord = offset_at(s, 1);
    /* It is at rest only where it turns straight back. */
    if (length_of(velocity) < SPLINE_MIN_GAP * SPLINE_MIN_GAP * length_of(chord)) velocity = chord;
    double speed = length_of(velocity);
    return (SplineSample){point_sum(s->start, offset_at(s, t)),
                          {velocity.x / speed, velocity.y / speed, velocity.z / speed}};
}

/* A chord over 1/n of the parameter strays by at most the greatest acceleration over 8n². */
bool spline_flatten(const Spline *spline, double tolerance, bool (*visit)(Point, void *),
                    void *context) {
    enum { MAX_PIECES = 64 }; /* of one segment */
    size_t share = GAIT_MAX_SPLINE_POINTS / spline->count;
    double max_pieces = share < MAX_PIECES ? (double)share : MAX_PIECES;
    if (!visit(spline->segments->start, context)) return false;
    for (const SplineSegment *s = spline->segments; s < spline->segments + spline->count; s++) {
        double bend = fmax(length_of(acceleration_at(s, 0)), length_of(acceleration_at(s, 1)));
        int pieces = (int)fmin(1 + sqrt(bend / (8 * tolerance)), max_pieces);
        for (int i = 1; i <= pieces; i++)
            if (!visit(point_sum(s->start, offset_at(s, (double)i / pieces)), context))
                return false;
    }
    return true;
}

typedef struct Nearest {
    Point target;
    double squared; /* the distance to the best so far */
    const SplineSegment *segment;
    double t;
} Nearest;

/* A tie goes to the earlier segment. */
static void consider(Nearest *best, const SplineSegment *s, double t) {
    Point away = point_sum(point_subtract(s->start, best->target), offset_at(s, t));
    double squared = point_dot(away, away);
    if (squared < best->squared || (squared == best->squared && s < best->segment))
        *best = (Nearest){best->target, squared, s, t};
}

/* The distance is least at an end, or where the curve stops approaching the target. */
static void search_segment(Nearest *best, const SplineSegment *s) {
    Point from = point_subtract(s->start, best->target);
    consider(best, s, 0);
    bool was_approaching = point_dot(from, s->linear) <= 0;
    for (int span = 0; span < SPANS; span++) {
        RootSearch search = {(double)span / SPANS, (span + 1.0) / SPANS, (span + 0.5) / SPANS};
        bool approaches =
            point_dot(point_sum(from, offset_at(s, search.high)), velocity_at(s, search.high)) < 0;
        /* The last span may end at rest, where the sign says nothing. */
        bool may_hold_minimum = was_approaching && (!approaches || span == SPANS - 1);
        was_approaching = approaches;
        if (!may_hold_minimum) continue;
        for (int i = 0; i < MAX_ITERATIONS; i++) {
            Point away = point_sum(from, offset_at(s, search.t)), along = velocity_at(s, search.t);
            if (!refine(&search, point_dot(away, along),
                        point_dot(along, along) + point_dot(away, acceleration_at(s, search.t))))
                break;
        }
        consider(best, s, search.t);
    }
    consider(best, s, 1);
}

static double squared_distance_to(const SplineBounds *bounds, Point p) {
    Point below = point_subtract(bounds->min, p), above = point_subtract(p, bounds->max);
    Point gap = {fmax(0, fmax(below.x, above.x)), fmax(0, fmax(below.y, above.y)),
                 fmax(0, fmax(below.z, above.z))};
    return point_dot(gap, gap);
}

static void search_tree(const Spline *spline, Nearest *best, size_t node, size_t first,
                        size_t end) {
    if (end - first == 1) {
        search_segment(best, &spline->segments[first]);
        return;
    }
    size_t children[] = {node + 1, second_child(node, first, end)};
    size_t edges[] = {first, middle_of(first, end), end};
    double gaps[] = {squared_distance_to(&spline->tree[children[0]], best->target),
                     squared_distance_to(&spline->tree[children[1]], best->target)};
    for (int i = 0, side = gaps[1] < gaps[0]; i < 2; i++, side = !side)
        if (gaps[side] <= best->squared)
            search_tree(spline, best, children[side], edges[side], edges[side + 1]);
}

double spline_nearest(const Spline *spline, Point point) {
    Nearest best = {point, INFINITY, spline->segments, 0};
    search_tree(spline, &best, 0, 0, spline->count);
    int span = (int)(best.t * SPANS);
    double distance = best.segment->distances[span];
    if (span < SPANS) distance += length_within(best.segment, span, best.t);
    if (distance < spline->length) return distance;
    return spline->def.closed ? 0 : spline->length;
}
