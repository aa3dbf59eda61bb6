#include "physics/shapes.h"

#include "collision/query.h"
#include "physics/hulls.h"

/* In metres. Anything longer is cut down, and a box or a mesh to a grid of this size. */
#define LARGE 64.0

static const SolverShape solver_shapes[] = {[BODY_BOX] = SOLVER_BOX,
                                            [BODY_SPHERE] = SOLVER_SPHERE,
                                            [BODY_MESH] = SOLVER_TRIANGLES,
                                            [BODY_CAPSULE] = SOLVER_CAPSULE,
                                            [BODY_CYLINDER] = SOLVER_CYLINDER,
                                            [BODY_HULL] = SOLVER_HULL,
                                            [BODY_HEIGHTFIELD] = SOLVER_TRIANGLES};

/* Holds a region of the world, in the frame of a pose. */
static Bounds local_region(const Pose *pose, const Bounds *region) {
    Bounds local = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (int corner = 0; corner < 8; corner++) {
        Point point = {(corner & 1 ? region->high : region->low)[0],
                       (corner & 2 ? region->high : region->low)[1],
                       (corner & 4 ? region->high : region->low)[2]};
        local = bounds_merge(local, bounds_around(pose_to_local(pose, point), glms_vec3_zero()));
    }
    return local;
}

/* What is left is never thinner than the grid, even of a body that is outside the region. */
static void cut_to_region(Bounds *own, const Bounds *local) {
    for (int axis = 0; axis < 3; axis++) {
        double low = LARGE * floor(local->low[axis] / LARGE - 0.5),
               high = LARGE * ceil(local->high[axis] / LARGE + 0.5);
        own->low[axis] = fmax(own->low[axis], fmin(low, own->high[axis] - LARGE));
        own->high[axis] = fmin(own->high[axis], fmax(high, own->low[axis] + LARGE));
    }
}

void shape_describe(Simulation *simulation, Participant *participant, const Bounds *region,
                    SolverBody *out) {
    const Body *body = participant->body;
    out->shape = solver_shapes[body->shape];
    if (body->shape == BODY_HULL) {
        out->hull = hulls_baked(simulation, body->mesh);
        return;
    }
    vec3s low, high;
    body_bounds(body, &low, &high);
    Bounds own = {{low.x, low.y, low.z}, {high.x, high.y, high.z}};
    bool can_be_cut = out->shape == SOLVER_BOX || out->shape == SOLVER_TRIANGLES;
    if (can_be_cut && !participant->member && glms_vec3_max(glms_vec3_sub(high, low)) > LARGE) {
        Bounds local = local_region(&body->settled, region);
        cut_to_region(&own, &local);
    }
    Point first = {own.low[0], own.low[1], own.low[2]};
    participant->anchor = point_lerp(first, (Point){own.high[0], own.high[1], own.high[2]}, 0.5);
    out->half_size = point_offset(first, participant->anchor);
}

typedef struct TriangleSearch {
    Point anchor;
    Bounds box;      /* from the anchor, as the corners below are */
    double max_edge; /* no less than the box is long, so that it holds only a few parts */
    SolverVisit *visit;
    void *context;
} TriangleSearch;

/* Halves its longest edge until it is small, and visits the parts that are in the box. */
static void visit_parts(const TriangleSearch *search, const Point corners[3], uint32_t triangle) {
    Bounds bounds = bounds_around(corners[0], glms_vec3_zero());
    double longest = search->max_edge * search->max_edge;
    int split = -1;
    for (int i = 0; i < 3; i++) {
        Point edge = point_subtract(corners[(i + 1) % 3], corners[i]);
        bounds = bounds_merge(bounds, bounds_around(corners[i], glms_vec3_zero()));
        if (point_dot(edge, edge) > longest) longest = point_dot(edge, edge), split = i;
    }
    if (!bounds_touch(&bounds, &search->box)) return;
    if (split < 0) {
        vec3s small[] = {vec3_from_point(corners[0]), vec3_from_point(corners[1]),
                         vec3_from_point(corners[2])};
        search->visit(small, triangle, search->context);
        return;
    }
    Point a = corners[split], b = corners[(split + 1) % 3], c = corners[(split + 2) % 3];
    Point middle = point_lerp(a, b, 0.5);
    visit_parts(search, (Point[]){a, middle, c}, triangle);
    visit_parts(search, (Point[]){middle, b, c}, triangle);
}

static void visit_triangle(const vec3s corners[3], uint32_t triangle, void *context) {
    const TriangleSearch *search = context;
    Point moved[3];
    for (int i = 0; i < 3; i++)
        moved[i] = point_subtract(point_from_vec3(corners[i]), search->anchor);
    visit_parts(search, moved, triangle);
}

void shape_visit_triangles(const SolverStep *step, uint32_t body, vec3s low, vec3s high,
                           SolverVisit *visit, void *context) {
    const Participant *participant = &((const Simulation *)step)->participants.items[body];
    Point anchor = participant->anchor;
    TriangleSearch search = {anchor,
                             {{low.x, low.y, low.z}, {high.x, high.y, high.z}},
                             fmax(LARGE, glms_vec3_distance(low, high)),
                             visit,
                             context};
    mesh_visit_triangles(participant->body->mesh, vec3_from_point(point_add(anchor, low)),
                         vec3_from_point(point_add(anchor, high)), visit_triangle, &search);
}
