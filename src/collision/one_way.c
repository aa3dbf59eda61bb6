#include "collision/one_way.h"

#include "collision/mesh/height_tiles.h"
#include "collision/shapes/solid.h"
#include "collision/sides.h"

#include <stdlib.h>

/* In metres: a shape may start this deep in a top and still be above it. */
#define MAX_OVERLAP 1e-3

/* A mesh is looked at through this many surfaces above a triangle, so that a tower of platforms
 * costs no more than a few. */
#define MAX_SURFACES_ABOVE 16

/* A sweep that has gone past this many edges of one body gives up. */
#define MAX_EDGES_PASSED 64

/* A mesh may be wound either way, so only the surfaces above a triangle can tell that it is the
 * bottom of something closed: together they face the other way. */
static bool is_inside_mesh(const Space *space, const Mesh *mesh, uint32_t triangle, vec3s up,
                           bool faces_down) {
    Point center = {0};
    for (int i = 0; i < 3; i++)
        center = point_along(
            center, leaf_corner(&mesh->leaves[triangle / LANES], (int)(triangle % LANES), i),
            1.0 / 3);
    Crossings above = mesh_crossings(space, mesh, point_along(center, up, CROSSING_TOLERANCE), up,
                                     INFINITY, MAX_SURFACES_ABOVE);
    /* Too many to tell. If they face each way in turn, they are taken to face outward. */
    if (above.count > MAX_SURFACES_ABOVE) return faces_down && abs(above.winding) <= 1;
    return faces_down ? above.winding > 0 : above.winding < 0;
}

bool entry_is_underside(const Space *space, const Entry *entry, uint32_t triangle, vec3s up) {
    if (!entry->surface || entry->body.shape == BODY_HEIGHTFIELD) return false;
    bool faces_down = point_dot(mesh_normal(entry->surface, triangle), point_from_vec3(up)) < 0;
    if (shape_is_convex(entry->body.shape)) return faces_down;
    return is_inside_mesh(space, entry->surface, triangle, up, faces_down);
}

typedef struct TopFilter {
    const Space *space;
    const Entry *entry;
    const FramedCapsule *start, *passed; /* the shape must be above a top at both */
    vec3s up;
} TopFilter;

static bool is_above(const FramedCapsule *shape, vec3s normal, vec3s corner) {
    Point center = point_subtract(shape->frame.origin, point_from_vec3(corner));
    float extent =
        fabsf(glms_vec3_dot(normal, shape->frame.y)) * shape->half_length + shape->radius;
    return point_dot(point_from_vec3(normal), center) - extent >= -MAX_OVERLAP;
}

static bool is_top_below(const Leaf *leaf, int lane, uint32_t triangle, const void *context) {
    const TopFilter *filter = context;
    vec3s normal = vec3_unit_or(vec3_from_point(leaf_normal(leaf, lane)), glms_vec3_zero());
    if (glms_vec3_dot(normal, filter->up) < 0) normal = glms_vec3_negate(normal);
    vec3s corner = leaf_corner(leaf, lane, 0);
    return glms_vec3_dot(normal, filter->up) >= ONE_WAY_MIN_UP &&
           is_above(filter->start, normal, corner) && is_above(filter->passed, normal, corner) &&
           !entry_is_underside(filter->space, filter->entry, triangle, filter->up);
}

static bool is_from_above(const MeshSweep *sweep, const Contact *contact, vec3s up) {
    return glms_vec3_dot(frame_outward(&sweep->shape.frame, contact->normal), up) >= ONE_WAY_MIN_UP;
}

static bool sweep_round(const Body *body, const MeshSweep *sweep, vec3s up, Contact *contact) {
    float half = sweep->shape.half_length;
    Capsule capsule = {{{0, -half, 0}}, {{0, half, 0}}, sweep->shape.radius};
    Solid solid = {body, sweep->shape.frame};
    Contact contacts[SOLID_MAX_CONTACTS];
    if (solid_planes(&solid, &capsule, -MAX_OVERLAP, contacts) ||
        !solid_sweep(&solid, &capsule, sweep->direction, sweep->distance, contacts))
        return false;
    *contact = contacts[0];
    return contact->distance <= sweep->limit && is_from_above(sweep, contact, up);
}

bool one_way_sweep(const Space *space, const Entry *entry, MeshSweep sweep, vec3s up,
                   Contact *contact) {
    if (!entry->surface) return sweep_round(&entry->body, &sweep, up, contact);
    FramedCapsule start = sweep.shape, passed = start;
    TopFilter filter = {space, entry, &start, &passed, up};
    sweep.triangles = &(TriangleFilter){is_top_below, &filter};
    vec3s direction = frame_outward(&sweep.shape.frame, sweep.direction);
    for (int edges = 0; edges < MAX_EDGES_PASSED; edges++) {
        if (!space->kernels->mesh_sweep(entry->surface, &sweep, contact)) return false;
        if (is_from_above(&sweep, contact, up)) return true;
        /* It goes on past that edge, and whatever else it is below by now. */
        passed.frame.origin = point_along(start.frame.origin, direction, contact->distance);
    }
    return false;
}
