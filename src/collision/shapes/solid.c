#include "collision/shapes/solid.h"

#include "collision/mesh/mesh_tree.h"

/* As a fraction of a hull's size: how well floats can tell which side of a triangle a ray starts
 * on.
 */
#define HULL_ROUNDING 5e-7

/* In metres. A flat box is given this much thickness, so that each of its faces has a normal. */
#define MIN_HALF_SIZE 1e-9f

#define BOX_FACES 6

static Point local_point(const Solid *solid, vec3s in_frame) {
    return point_add(solid->view.origin, frame_outward(&solid->view, in_frame));
}

/* Its half axis points up the frame, so that a contact along a side is at its highest point. */
static void local_capsule(const Solid *solid, const Capsule *capsule, Point center,
                          QueryShape *shape) {
    vec3s half_axis = capsule_half_axis(*capsule);
    if (half_axis.y < 0) half_axis = glms_vec3_negate(half_axis);
    shape->center = center;
    shape->radius = capsule->radius;
    shape->is_box = false;
    shape->half_axes[0] = point_from_vec3(frame_outward(&solid->view, half_axis));
}

static int split_rim(const Solid *solid, const ClosestPoint *closest, Contact *contacts) {
    Point point = closest->point, normal = closest->normal;
    vec3s cap = vec3_of(0, point.y < 0 ? -1 : 1, 0);
    vec3s side = vec3_unit_or(vec3_of((float)point.x, 0, (float)point.z), cap);
    bool side_first = 2 * normal.y * normal.y < 1;
    contacts[1] = contacts[0];
    contacts[side_first].face = frame_inward(&solid->view, cap);
    contacts[!side_first].face = frame_inward(&solid->view, side);
    return 2;
}

/* `measure` is the separation, or the distance of a cast. */
static inline int write_contacts(const Solid *solid, const ClosestPoint *closest, double measure,
                                 Contact *contacts) {
    const Frame *view = &solid->view;
    vec3s normal = frame_inward(view, vec3_from_point(closest->normal));
    *contacts = (Contact){.normal = normal,
                          .separation = (float)measure,
                          .point = frame_inward(view, point_offset(view->origin, closest->point)),
                          .face = normal,
                          .body = solid->body->id,
                          .on_face = closest->feature == FEATURE_FACE};
    return closest->feature == FEATURE_RIM ? split_rim(solid, closest, contacts) : 1;
}

/* Of a box or a hull. Most queries go no further. */
static inline bool bounds_contain(const Body *body, Point at, double margin) {
    if (body->shape == BODY_BOX)
        return fabs(at.x) <= body->half_size.x && fabs(at.y) <= body->half_size.y &&
               fabs(at.z) <= body->half_size.z;
    vec3s low = body->mesh->min, high = body->mesh->max;
    return at.x + margin >= low.x && at.x - margin <= high.x && at.y + margin >= low.y &&
           at.y - margin <= high.y && at.z + margin >= low.z && at.z - margin <= high.z;
}

/* The planes of a box or a hull. A box's are put in `storage`. */
static const HullPlane *planes_of(const Body *body, HullPlane storage[BOX_FACES], size_t *count) {
    *count = body->shape == BODY_HULL ? body->mesh->triangle_count : BOX_FACES;
    if (body->shape == BODY_HULL) return body->mesh->planes;
    for (int face = 0; face < BOX_FACES; face++) {
        vec3s normal = {{0, 0, 0}};
        normal.raw[face / 2] = face & 1 ? -1 : 1;
        storage[face] = (HullPlane){point_from_vec3(normal), body->half_size.raw[face / 2]};
    }
    return storage;
}

/* False unless the shape's centre is inside. The way out is through the face that asks for the
 * shortest move. */
static bool polyhedron_way_out(const Body *body, const QueryShape *shape, ClosestPoint *closest) {
    HullPlane storage[BOX_FACES];
    size_t count;
    const HullPlane *planes = planes_of(body, storage, &count);
    *closest = (ClosestPoint){.separation = -INFINITY};
    for (const HullPlane *plane = planes; plane < planes + count; plane++) {
        Point normal = plane->normal, at = shape->center;
        double depth = plane->offset - point_dot(normal, at);
        if (depth <= 0) return false;
        double separation = -depth - query_shape_extent(shape, normal);
        if (separation <= closest->separation) continue;
        Point point = {at.x + normal.x * depth, at.y + normal.y * depth, at.z + normal.z * depth};
        *closest = (ClosestPoint){point, normal, separation, FEATURE_FACE};
    }
    return true;
}

int solid_planes(const Solid *solid, const Capsule *capsule, float max_separation,
                 Contact contacts[SOLID_MAX_CONTACTS]) {
    const Body *body = solid->body;
    Point center = local_point(solid, capsule_center(*capsule));
    bool is_round = shape_is_round(body->shape);
    if (!is_round && !bounds_contain(body, center, 0)) return 0;
    QueryShape shape;
    local_capsule(solid, capsule, center, &shape);
    ClosestPoint closest;
    Round round = round_of(body);
    if (is_round
            ? !round_closest(&round, &shape, max_separation, &closest)
            : !polyhedron_way_out(body, &shape, &closest) || closest.separation >= max_separation)
        return 0;
    return write_contacts(solid, &closest, closest.separation, contacts);
}

int solid_cast_down(const Solid *solid, vec3s center, float radius, float min_distance,
                    float max_distance, Contact contacts[SOLID_MAX_CONTACTS]) {
    if (!shape_is_round(solid->body->shape)) return 0;
    Round round = round_of(solid->body);
    QueryShape shape;
    local_capsule(solid, &(Capsule){.radius = radius}, local_point(solid, center), &shape);
    RoundCast cast = {glms_vec3_negate(solid->view.y), 0, max_distance, FINE_TOLERANCE};
    double leave;
    if (!round_bounds_line(&round, radius, shape.center, cast.direction, &cast.distance, &leave))
        return 0;
    if (cast.distance < min_distance) cast.distance = min_distance;
    ClosestPoint touch;
    /* One that overlaps where it starts would have stopped higher up. */
    if (!round_cast(&round, &shape, &cast, &touch) || touch.separation < -FINE_TOLERANCE) return 0;
    return write_contacts(solid, &touch, cast.distance, contacts);
}

/* No point of the shape is further than `radius` from its centre. */
static int sweep_shape(const Solid *solid, QueryShape *shape, double radius, vec3s direction,
                       float distance, Contact *contacts) {
    ClosestPoint touch;
    if (!shape_is_round(solid->body->shape))
        return polyhedron_way_out(solid->body, shape, &touch) &&
               write_contacts(solid, &touch, 0, contacts);
    Round round = round_of(solid->body);
    RoundCast cast = {frame_outward(&solid->view, direction), 0, distance, SWEEP_TOLERANCE};
    double enter, leave;
    if (!round_bounds_line(&round, radius * (1 + 1e-6) + SWEEP_TOLERANCE, shape->center,
                           cast.direction, &enter, &leave))
        return 0;
    if (enter > 0) cast.distance = enter;
    bool touches = round_cast(&round, shape, &cast, &touch) ||
                   (cast.distance == 0 && round_contains(&round, shape->center));
    return touches ? write_contacts(solid, &touch, cast.distance, contacts) : 0;
}

int solid_sweep(const Solid *solid, const Capsule *capsule, vec3s direction, float distance,
                Contact contacts[SOLID_MAX_CONTACTS]) {
    Point center = local_point(solid, capsule_center(*capsule));
    if (!shape_is_round(solid->body->shape) && !bounds_contain(solid->body, center, 0)) return 0;
    QueryShape shape;
    local_capsule(solid, capsule, center, &shape);
    double radius = shape.radius + sqrt(point_dot(shape.half_axes[0], shape.half_axes[0]));
    return sweep_shape(solid, &shape, radius, direction, distance, contacts);
}

int solid_sweep_box(const Solid *solid, vec3s half_size, vec3s direction, float distance,
                    Contact contacts[SOLID_MAX_CONTACTS]) {
    const Frame *view = &solid->view;
    const vec3s axes[3] = {view->x, view->y, view->z};
    QueryShape shape = {.center = view->origin, .is_box = true};
    for (int i = 0; i < 3; i++)
        shape.half_axes[i] =
            point_along((Point){0}, axes[i], glm_max(half_size.raw[i], MIN_HALF_SIZE));
    return sweep_shape(solid, &shape, glms_vec3_norm(half_size), direction, distance, contacts);
}

RayResult polyhedron_ray(const Body *body, Point origin, vec3s direction) {
    double rounding = body->shape == BODY_HULL ? HULL_ROUNDING * body->mesh->max_coordinate : 0;
    if (!bounds_contain(body, origin, rounding)) return RAY_STARTS_OUTSIDE;
    HullPlane storage[BOX_FACES];
    size_t count;
    const HullPlane *planes = planes_of(body, storage, &count);
    RayResult result = RAY_STARTS_INSIDE;
    for (const HullPlane *plane = planes; plane < planes + count; plane++) {
        double height = point_dot(plane->normal, origin) - plane->offset;
        if (height > rounding) return RAY_STARTS_OUTSIDE;
        if (height >= -rounding && point_dot(plane->normal, point_from_vec3(direction)) > 0)
            result = RAY_MISSES;
    }
    return result;
}

static __attribute__((noinline)) RayResult
advance_ray(const Round *round, Point origin, RoundCast cast, float *distance, Point *normal) {
    if (round_contains(round, origin)) return RAY_STARTS_INSIDE;
    ClosestPoint touch;
    if (!round_cast(round, &(QueryShape){.center = origin}, &cast, &touch)) return RAY_MISSES;
    *distance = (float)cast.distance;
    *normal = touch.normal;
    return RAY_HITS;
}

RayResult round_ray(const Body *body, Point origin, vec3s direction, float *distance,
                    Point *normal) {
    Round round = round_of(body);
    double enter, leave;
    if (!round_bounds_line(&round, 0, origin, direction, &enter, &leave) || leave <= 0 ||
        (float)enter > *distance)
        return RAY_MISSES;
    if (body->shape != BODY_SPHERE) {
        RoundCast cast = {direction, enter < 0 ? 0 : enter, leave, FINE_TOLERANCE};
        float limit = *distance;
        RayResult result = advance_ray(&round, origin, cast, distance, normal);
        return result == RAY_HITS && *distance > limit ? RAY_MISSES : result;
    }
    /* A sphere is its own bounds. */
    if (enter < 0) return RAY_STARTS_INSIDE;
    *distance = (float)enter;
    *normal = point_along(origin, direction, enter);
    return RAY_HITS;
}
