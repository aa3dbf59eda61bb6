#include "oracle.h"

#include "collision/mesh/heightfield.h"
#include "collision/mesh/hull.h"

#include <stdlib.h>

static double lesser(double a, double b) { return a < b ? a : b; }
static double greater(double a, double b) { return a > b ? a : b; }

Point oracle_turn(versors rotation, Point v) {
    Point axis = {rotation.x, rotation.y, rotation.z};
    double w = rotation.w;
    Point once = times(outer(axis, v), 2 / (inner(axis, axis) + w * w));
    return plus(v, plus(times(once, w), outer(axis, once)));
}

Point oracle_to_local(const Pose *pose, Point world) {
    versors back = pose->rotation;
    back.w = -back.w;
    return oracle_turn(back, minus(world, pose->position));
}

Point oracle_to_world(const Pose *pose, Point local) {
    return plus(pose->position, oracle_turn(pose->rotation, local));
}

Segment oracle_localize(const Pose *pose, Segment world) {
    return (Segment){oracle_to_local(pose, world.a), oracle_to_local(pose, world.b)};
}

static void add_triangle(Surface *surface, Point a, Point b, Point c) {
    if (!array_push(&surface->triangles, (Triangle){{a, b, c}})) abort();
    surface->reach =
        greater(greater(surface->reach, length_of(a)), greater(length_of(b), length_of(c)));
}

static void add_box(Surface *surface, vec3s half) {
    const Point arms[3] = {{half.x, 0, 0}, {0, half.y, 0}, {0, 0, half.z}};
    for (int face = 0; face < 6; face++) {
        Point middle = times(arms[face % 3], face < 3 ? 1 : -1);
        Point u = arms[(face + 1) % 3], v = arms[(face + 2) % 3];
        Point from = plus(middle, minus(u, v)), to = plus(middle, minus(v, u));
        add_triangle(surface, from, to, plus(middle, plus(u, v)));
        add_triangle(surface, from, to, minus(middle, plus(u, v)));
    }
}

static void add_mesh(Surface *surface, const Mesh *mesh) {
    size_t count = mesh_triangle_count(mesh);
    vec3s *corners = malloc(3 * count * sizeof *corners);
    if (!corners) abort();
    mesh_copy_triangles(mesh, corners);
    for (const vec3s *at = corners; at < corners + 3 * count; at += 3)
        add_triangle(surface, point_from_vec3(at[0]), point_from_vec3(at[1]),
                     point_from_vec3(at[2]));
    free(corners);
}

static void add_heightfield(Surface *surface, const HeightGrid *grid) {
    for (uint32_t cell = 0; cell < (grid->columns - 1) * (grid->rows - 1); cell++) {
        Point at[4];
        for (uint32_t i = 0; i < 4; i++) {
            uint32_t x = cell % (grid->columns - 1) + i % 2, z = cell / (grid->columns - 1) + i / 2;
            at[i] = (Point){(float)x * grid->spacing, grid->heights[z * grid->columns + x],
                            (float)z * grid->spacing};
        }
        if (!isnan(at[0].y + at[2].y + at[3].y)) add_triangle(surface, at[0], at[2], at[3]);
        if (!isnan(at[0].y + at[3].y + at[1].y)) add_triangle(surface, at[0], at[3], at[1]);
    }
}

static bool is_round(const Body *body) {
    return body->shape == BODY_SPHERE || body->shape == BODY_CAPSULE ||
           body->shape == BODY_CYLINDER;
}

Surface surface_of(const Body *body) {
    Surface surface = {.body = body};
    if (body->shape == BODY_SPHERE) surface.reach = body->radius;
    if (body->shape == BODY_CAPSULE) surface.reach = body->height / 2.0;
    if (body->shape == BODY_CYLINDER) surface.reach = hypot(body->radius, body->height / 2.0);
    if (body->shape == BODY_BOX) add_box(&surface, body->half_size);
    if (body->shape == BODY_MESH || body->shape == BODY_HULL) add_mesh(&surface, body->mesh);
    if (body->shape == BODY_HEIGHTFIELD) add_heightfield(&surface, heightfield_grid(body->mesh));
    return surface;
}

void surface_free(Surface *surface) { free(surface->triangles.items); }

static double point_distance(Point p, Segment segment) {
    Point along = minus(segment.b, segment.a), to = minus(p, segment.a);
    double share = greater(0, lesser(1, inner(to, along) / (inner(along, along) + 1e-300)));
    return length_of(minus(to, times(along, share)));
}

/* Where the lines are nearest, if that is within both segments; else infinity. */
static double lines_distance(Segment first, Segment second) {
    Point u = minus(first.b, first.a), v = minus(second.b, second.a), w = minus(second.a, first.a);
    Point across = outer(u, v);
    double scale = inner(across, across);
    double s = inner(outer(w, v), across), t = inner(outer(w, u), across);
    if (!(s > 0 && s < scale && t > 0 && t < scale)) return INFINITY;
    return point_distance(plus(first.a, times(u, s / scale)), second);
}

double segment_distance(Segment first, Segment second) {
    double ends = lesser(lesser(point_distance(first.a, second), point_distance(first.b, second)),
                         lesser(point_distance(second.a, first), point_distance(second.b, first)));
    return lesser(ends, lines_distance(first, second));
}

static Point triangle_normal(const Triangle *triangle) {
    const Point *at = triangle->corners;
    return outer(minus(at[1], at[0]), minus(at[2], at[0]));
}

static bool is_over(const Triangle *triangle, Point normal, Point p) {
    const Point *at = triangle->corners;
    for (int i = 0; i < 3; i++)
        if (inner(outer(minus(at[(i + 1) % 3], at[i]), minus(p, at[i])), normal) < 0) return false;
    return true;
}

double triangle_crossing(const Triangle *triangle, Segment segment) {
    Point normal = triangle_normal(triangle);
    double from = inner(minus(segment.a, triangle->corners[0]), normal);
    double to = inner(minus(segment.b, triangle->corners[0]), normal);
    if (from * to > 0 || from == to) return INFINITY;
    double share = from / (from - to);
    return is_over(triangle, normal, point_lerp(segment.a, segment.b, share)) ? share : INFINITY;
}

double triangle_distance(const Triangle *triangle, Segment segment) {
    if (triangle_crossing(triangle, segment) <= 1) return 0;
    const Point *at = triangle->corners, ends[2] = {segment.a, segment.b};
    Point normal = triangle_normal(triangle);
    double distance = INFINITY;
    for (int i = 0; i < 2; i++)
        if (is_over(triangle, normal, ends[i]))
            distance =
                lesser(fabs(inner(minus(ends[i], at[0]), normal)) / length_of(normal), distance);
    for (int i = 0; i < 3; i++)
        distance = lesser(distance, segment_distance(segment, (Segment){at[i], at[(i + 1) % 3]}));
    return distance;
}

static double axis_gap(double a, double b, double c, double from, double to) {
    return greater(lesser(lesser(a, b), c) - greater(from, to),
                   lesser(from, to) - greater(greater(a, b), c));
}

double triangle_box_distance(const Triangle *triangle, Segment s) {
    const Point *at = triangle->corners;
    return greater(greater(axis_gap(at[0].x, at[1].x, at[2].x, s.a.x, s.b.x),
                           axis_gap(at[0].y, at[1].y, at[2].y, s.a.y, s.b.y)),
                   axis_gap(at[0].z, at[1].z, at[2].z, s.a.z, s.b.z));
}

/* Of a box or a hull. */
static bool is_inside(const Body *body, Point p) {
    vec3s half = body->half_size;
    if (body->shape == BODY_BOX)
        return fabs(p.x) < half.x && fabs(p.y) < half.y && fabs(p.z) < half.z;
    if (body->shape != BODY_HULL) return false;
    const HullPlane *planes = hull_planes(body->mesh);
    for (size_t i = 0; i < mesh_triangle_count(body->mesh); i++)
        if (inner(planes[i].normal, p) >= planes[i].offset) return false;
    return true;
}

/* Golden-section search. */
double convex_minimum(double (*function)(double share, const void *context), const void *context) {
    const double golden = 0.6180339887498949;
    double from = 0, to = 1, inner_share = golden, value = function(golden, context);
    for (int step = 0; step < 44; step++) {
        double share = to + (from - to) * golden, other = function(share, context);
        if (other < value) {
            to = inner_share, inner_share = share, value = other;
        } else {
            from = to, to = share;
        }
    }
    return value;
}

typedef struct RoundQuery {
    const Body *body;
    Segment segment;
} RoundQuery;

static double cylinder_distance_at(double share, const void *context) {
    const RoundQuery *query = context;
    Point p = point_lerp(query->segment.a, query->segment.b, share);
    double out = sqrt(p.x * p.x + p.z * p.z) - query->body->radius,
           up = fabs(p.y) - query->body->height / 2.0;
    return out > 0 && up > 0 ? sqrt(out * out + up * up) : greater(out, up);
}

static double round_distance(const Body *body, Segment segment) {
    if (body->shape == BODY_CYLINDER)
        return convex_minimum(cylinder_distance_at, &(RoundQuery){body, segment});
    double half = body->shape == BODY_CAPSULE ? body->height / 2.0 - body->radius : 0;
    return segment_distance(segment, (Segment){{0, -half, 0}, {0, half, 0}}) - body->radius;
}

/* Halves its way to the shortest part of the segment that reaches the body. */
static double round_crossing(const Body *body, Segment segment) {
    if (round_distance(body, segment) > 0) return INFINITY;
    if (round_distance(body, (Segment){segment.a, segment.a}) <= 0) return 0;
    double clear = 0, met = 1;
    for (int step = 0; step < 32; step++) {
        double share = (clear + met) / 2;
        Segment part = {segment.a, point_lerp(segment.a, segment.b, share)};
        *(round_distance(body, part) > 0 ? &clear : &met) = share;
    }
    return met;
}

double surface_distance(const Surface *surface, Segment segment, double limit) {
    if (point_distance((Point){0}, segment) - surface->reach >= limit) return limit;
    if (is_round(surface->body)) return lesser(round_distance(surface->body, segment), limit);
    if (is_inside(surface->body, segment.a)) return lesser(0, limit);
    for (size_t i = 0; i < surface->triangles.count; i++) {
        const Triangle *triangle = &surface->triangles.items[i];
        if (triangle_box_distance(triangle, segment) < limit)
            limit = lesser(limit, triangle_distance(triangle, segment));
    }
    return limit;
}

double surface_crossing(const Surface *surface, Segment segment) {
    double first = INFINITY;
    if (point_distance((Point){0}, segment) > surface->reach) return first;
    if (is_round(surface->body)) return round_crossing(surface->body, segment);
    if (is_inside(surface->body, segment.a)) return 0;
    for (size_t i = 0; i < surface->triangles.count; i++) {
        const Triangle *triangle = &surface->triangles.items[i];
        if (triangle_box_distance(triangle, segment) <= 0)
            first = lesser(first, triangle_crossing(triangle, segment));
    }
    return first;
}
