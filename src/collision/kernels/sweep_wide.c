/* A capsule's first touch of a mesh on a sweep.
 *
 * A touch on a face takes one division to find, and one on an edge several rounds of costly
 * measuring. So faces go first, and edges wait until no face could come before them.
 *
 * Only the choice of lanes depends on what has been hit so far, never the arithmetic. */
#include "collision/kernels/candidates.h"
#include "collision/kernels/kernels.h"
#include "collision/kernels/path.h"

/* Triangles further along a sweep than this, in metres, are measured from nearer by. */
#define NEAR_START 8.0f

#define MAX_WAITING 4

/* Candidates as the shape sees them from `start` along the sweep, which keeps a long one precise.
 */
typedef struct Sighting {
    Batch batch;
    Floats enter; /* from the sweep's origin, where the shape's box first meets each one's */
    Floats moved; /* from `start`; no touch is sooner */
    TriangleIds ids;
    unsigned lanes;
    float start;
} Sighting;

typedef struct Sweeper {
    const MeshSweep *sweep;
    vec3s direction, extent; /* in the mesh's coordinates */
    SplitPoint origin;
    Contact *first;
    /* Those whose edges have yet to be tried, and the least distance at which one could be met. */
    size_t waiting_count;
    float soonest_edge;
    Sighting *waiting;
} Sweeper;

/* From a sighting's start, the furthest that a touch can be and still matter. */
WIDE float limit_for(const Sweeper *sweeper, const Sighting *sighting) {
    return sweeper->first->separation * (1 + 1e-6f) - sighting->start;
}

WIDE unsigned lanes_in_time(const Sweeper *sweeper, const Sighting *sighting, Floats moved) {
    return mask_of(at_most(moved, splat(limit_for(sweeper, sighting))));
}

WIDE void keep_first(const Sweeper *sweeper, const Sighting *sighting, unsigned lanes,
                     Touches *touches) {
    Contact *first = sweeper->first;
    touches->separation = most(touches->separation + sighting->start, sighting->enter);
    touches->point =
        add3(touches->point, scale3(splat3(sweeper->sweep->direction), splat(sighting->start)));
    keep_least(sighting->ids, lanes, &sighting->batch, touches, first);
}

static void try_edges(Sweeper *sweeper) {
    const MeshSweep *sweep = sweeper->sweep;
    for (const Sighting *each = sweeper->waiting; each < sweeper->waiting + sweeper->waiting_count;
         each++) {
        Touches touches;
        unsigned lanes = batch_advance(&each->batch, each->lanes, &sweep->shape, sweep->direction,
                                       each->moved, limit_for(sweeper, each), true, &touches);
        if (lanes) keep_first(sweeper, each, lanes, &touches);
    }
    sweeper->waiting_count = 0;
    sweeper->soonest_edge = INFINITY;
}

/* Settles the lanes whose face the shape meets as it reaches their plane, and takes them out. */
WIDE void try_faces(const Sweeper *sweeper, Sighting *sighting) {
    const Upright *shape = &sweeper->sweep->shape;
    Vectors direction = splat3(sweeper->sweep->direction),
            shift = scale3(direction, sighting->moved);
    Batch shifted = sighting->batch;
    for (int i = 0; i < 3; i++) shifted.corners[i] = sub3(shifted.corners[i], shift);
    Touches face = face_nearest(&shifted, splat(shape->half_length), shape->radius);
    Floats approach = -dot3(face.normal, direction);
    Flags on_plane = both(below(sighting->enter - sighting->start, sighting->moved),
                          both(below(splat(SWEEP_MIN_APPROACH), approach),
                               at_most(face.separation, splat(SWEEP_TOLERANCE))));
    unsigned landed = sighting->lanes & mask_of(on_plane) & mask_of(face.on_face);
    if (landed) {
        face.separation = sighting->moved;
        face.point = add3(face.point, shift);
        keep_first(sweeper, sighting, landed, &face);
    }
    /* The others go a hair into their planes, which puts them behind a face in the same plane. */
    sighting->moved += both(on_plane, glm_min(SWEEP_TOLERANCE, shape->radius / 2) / approach);
    sighting->lanes &= ~landed & lanes_in_time(sweeper, sighting, sighting->moved);
}

/* The lanes that are not wholly to one side of the sheet that the axis sweeps. */
WIDE unsigned lanes_ahead(const MeshSweep *sweep, const Vectors corners[3]) {
    float x = sweep->direction.x, z = sweep->direction.z;
    Floats asides[3];
    for (int i = 0; i < 3; i++) asides[i] = corners[i].x * z - corners[i].z * x;
    Floats aside = most(least(least(asides[0], asides[1]), asides[2]),
                        -most(most(asides[0], asides[1]), asides[2]));
    return mask_of(at_most(aside, splat((sweep->shape.radius + 1e-3f) * sqrtf(x * x + z * z))));
}

static void sweep_candidates(Sweeper *sweeper, const Candidates *from, float start, Floats enter,
                             Floats leave) {
    const MeshSweep *sweep = sweeper->sweep;
    Vectors corners[3];
    view_corners(from, &sweep->shape.frame, corners);
    unsigned lanes = from->lanes & lanes_ahead(sweep, corners);
    if (!lanes) return;
    if (sweeper->waiting_count == MAX_WAITING) try_edges(sweeper);
    Sighting *sighting = &sweeper->waiting[sweeper->waiting_count];
    sighting->batch = batch_of(corners[0], corners[1], corners[2]);
    sighting->enter = enter;
    sighting->moved =
        reach_planes(&sighting->batch, &sweep->shape, sweep->direction, enter - start);
    sighting->ids = from->ids;
    sighting->start = start;
    sighting->lanes = lanes & lanes_in_time(sweeper, sighting, sighting->moved) &
                      mask_of(at_most(sighting->moved, leave * (1 + 1e-6f) - start));
    if (!sighting->lanes) return;
    try_faces(sweeper, sighting);
    if (!sighting->lanes) return;
    Floats soonest =
        least_of_all(choose(flags_of(sighting->lanes), sighting->moved, splat(INFINITY)));
    sweeper->soonest_edge = glm_min(sweeper->soonest_edge, soonest[0] + start);
    sweeper->waiting_count++;
}

static Point sweep_point(const Sweeper *sweeper, float distance) {
    return point_along(sweeper->sweep->shape.frame.origin, sweeper->direction, distance);
}

static void sweep_large(Sweeper *sweeper, Candidates whole, unsigned lane, float enter,
                        float leave) {
    vec3s reach = arm_extent(glms_vec3_scale(sweeper->direction, (leave - enter) / 2), 0);
    Region region = region_around(sweep_point(sweeper, (enter + leave) / 2),
                                  glms_vec3_add(reach, sweeper->extent));
    whole.origin = split_point(sweep_point(sweeper, enter));
    Leaf pieces;
    Candidates cut = cut_large(&whole, lane, region, &pieces);
    if (cut.lanes) sweep_candidates(sweeper, &cut, enter, splat(enter), splat(leave));
}

WIDE void sweep_leaf(Sweeper *sweeper, const Path *path, const Mesh *mesh, uint32_t index) {
    const Leaf *leaf = &mesh->leaves[index];
    Boxes boxes = leaf_boxes(leaf);
    Spans spans = path_spans(path, &boxes, sweeper->sweep->distance);
    unsigned met = mask_of(at_most(spans.enter, spans.leave));
    unsigned lanes = met & mask_of(at_most(spans.enter, splat(sweeper->first->separation)));
    if (!lanes) return;
    unsigned large = lanes & large_lanes(mesh, boxes);
    Candidates small = {leaf, lanes & ~large, {index * LANES, 1}, sweeper->origin};
    float start = 0;
    if (!(met & mask_of(below(spans.enter, splat(NEAR_START))))) {
        start = spans.enter[least_lane(spans.enter, met)];
        small.origin = split_point(sweep_point(sweeper, start));
    }
    if (small.lanes) sweep_candidates(sweeper, &small, start, spans.enter, spans.leave);
    FOR_LANES (lane, large) sweep_large(sweeper, small, lane, spans.enter[lane], spans.leave[lane]);
}

bool KERNEL(mesh_sweep)(const Mesh *mesh, const MeshSweep *sweep, Contact *first) {
    const Upright *shape = &sweep->shape;
    Sighting waiting[MAX_WAITING];
    Sweeper sweeper = {sweep,
                       frame_outward(&shape->frame, sweep->direction),
                       searched_extent(shape),
                       split_point(shape->frame.origin),
                       first,
                       0,
                       INFINITY,
                       waiting};
    Path path = path_of(mesh, quad_of(sweeper.origin.coarse), quad_of(sweeper.extent),
                        quad_of(sweeper.direction));
    *first = (Contact){.separation = sweep->limit, .triangle = UINT32_MAX};
    Pending stack[PATH_STACK];
    PathWalk walk = path_walk_start(mesh, stack);
    for (uint32_t leaf; (leaf = path_walk_next(&walk, &path, first->separation)) != NO_LEAF;) {
        sweep_leaf(&sweeper, &path, mesh, leaf);
        if (sweeper.waiting_count && !path_walk_has_more(&walk, sweeper.soonest_edge))
            try_edges(&sweeper);
    }
    if (sweeper.waiting_count) try_edges(&sweeper);
    return first->triangle != UINT32_MAX;
}
