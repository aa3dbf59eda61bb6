/* A capsule's first touch of a mesh on a sweep.
 *
 * A touch on a face takes one division to find, and one on an edge several rounds of costly
 * measuring. So faces go first, and edges wait until no face could come before them.
 *
 * Only the choice of lanes depends on what has been hit so far, never the arithmetic. */
#include "collision/kernels/candidates.h"
#include "collision/kernels/cast_walk.h"
#include "collision/kernels/kernels.h"

/* Triangles further along a sweep than this, in metres, are measured from nearer by. */
#define NEAR_START 8.0f

#define MAX_DEFERRED 4

/* Candidates as the shape sees them from `start` along the sweep, which keeps a long one precise.
 */
typedef struct SweptBatch {
    Batch batch;
    Floats enter; /* from the sweep's origin, where the shape's box first meets each one's */
    Floats moved; /* from `start`; no touch is sooner */
    TriangleIds ids;
    unsigned lanes;
    float start;
} SweptBatch;

typedef struct SweepContext {
    const MeshSweep *sweep;
    vec3s direction, extent; /* in the mesh's coordinates */
    SplitPoint origin;
    Contact *first;
    /* Those whose edges have yet to be tried, and the least distance at which one could be met. */
    size_t deferred_count;
    float nearest_edge;
    SweptBatch *deferred;
} SweepContext;

/* From a batch's start, the furthest that a touch can be and still matter. */
WIDE float limit_for(const SweepContext *context, const SweptBatch *swept) {
    return context->first->separation * (1 + 1e-6f) - swept->start;
}

WIDE unsigned lanes_within_limit(const SweepContext *context, const SweptBatch *swept,
                                 Floats moved) {
    return mask_of(wide_less_equal(moved, splat(limit_for(context, swept))));
}

WIDE void keep_first(const SweepContext *context, const SweptBatch *swept, unsigned lanes,
                     WideContact *found) {
    Contact *first = context->first;
    found->separation = wide_max(found->separation + swept->start, swept->enter);
    found->point =
        add3(found->point, scale3(splat3(context->sweep->direction), splat(swept->start)));
    keep_nearest(swept->ids, lanes, &swept->batch, found, first);
}

static void try_edges(SweepContext *context) {
    const MeshSweep *sweep = context->sweep;
    for (const SweptBatch *each = context->deferred;
         each < context->deferred + context->deferred_count; each++) {
        WideContact found;
        unsigned lanes = batch_advance(&each->batch, each->lanes, &sweep->shape, sweep->direction,
                                       each->moved, limit_for(context, each), true, &found);
        if (lanes) keep_first(context, each, lanes, &found);
    }
    context->deferred_count = 0;
    context->nearest_edge = INFINITY;
}

/* Settles the lanes whose face the shape meets as it reaches their plane, and takes them out. */
WIDE void try_faces(const SweepContext *context, SweptBatch *swept) {
    const FramedCapsule *shape = &context->sweep->shape;
    Vectors direction = splat3(context->sweep->direction), shift = scale3(direction, swept->moved);
    Batch shifted = swept->batch;
    for (int i = 0; i < 3; i++) shifted.corners[i] = sub3(shifted.corners[i], shift);
    WideContact face = face_nearest(&shifted, splat(shape->half_length), shape->radius);
    Floats approach = -dot3(face.normal, direction);
    Flags on_plane = wide_and(wide_less(swept->enter - swept->start, swept->moved),
                              wide_and(wide_less(splat(SWEEP_MIN_APPROACH), approach),
                                       wide_less_equal(face.separation, splat(SWEEP_TOLERANCE))));
    unsigned landed = swept->lanes & mask_of(on_plane) & mask_of(face.on_face);
    if (landed) {
        face.separation = swept->moved;
        face.point = add3(face.point, shift);
        keep_first(context, swept, landed, &face);
    }
    /* The others go a hair into their planes, which puts them behind a face in the same plane. */
    swept->moved += wide_and(on_plane, glm_min(SWEEP_TOLERANCE, shape->radius / 2) / approach);
    swept->lanes &= ~landed & lanes_within_limit(context, swept, swept->moved);
}

/* The lanes that are not wholly to one side of the sheet that the axis sweeps. */
WIDE unsigned lanes_in_swept_slab(const MeshSweep *sweep, const Vectors corners[3]) {
    float x = sweep->direction.x, z = sweep->direction.z;
    Floats asides[3];
    for (int i = 0; i < 3; i++) asides[i] = corners[i].x * z - corners[i].z * x;
    Floats aside = wide_max(wide_min(wide_min(asides[0], asides[1]), asides[2]),
                            -wide_max(wide_max(asides[0], asides[1]), asides[2]));
    return mask_of(
        wide_less_equal(aside, splat((sweep->shape.radius + 1e-3f) * sqrtf(x * x + z * z))));
}

static void sweep_candidates(SweepContext *context, const Candidates *from, float start,
                             Floats enter, Floats leave) {
    const MeshSweep *sweep = context->sweep;
    Vectors corners[3];
    view_corners(from, &sweep->shape.frame, corners);
    unsigned lanes = from->lanes & lanes_in_swept_slab(sweep, corners);
    if (!lanes) return;
    if (context->deferred_count == MAX_DEFERRED) try_edges(context);
    SweptBatch *swept = &context->deferred[context->deferred_count];
    swept->batch = batch_of(corners[0], corners[1], corners[2]);
    swept->enter = enter;
    swept->moved = advance_to_planes(&swept->batch, &sweep->shape, sweep->direction, enter - start);
    swept->ids = from->ids;
    swept->start = start;
    swept->lanes = lanes & lanes_within_limit(context, swept, swept->moved) &
                   mask_of(wide_less_equal(swept->moved, leave * (1 + 1e-6f) - start));
    if (!swept->lanes) return;
    try_faces(context, swept);
    if (!swept->lanes) return;
    Floats nearest =
        wide_reduce_min(wide_select(flags_of(swept->lanes), swept->moved, splat(INFINITY)));
    context->nearest_edge = glm_min(context->nearest_edge, nearest[0] + start);
    context->deferred_count++;
}

static Point sweep_point(const SweepContext *context, float distance) {
    return point_along(context->sweep->shape.frame.origin, context->direction, distance);
}

static void sweep_large(SweepContext *context, Candidates whole, unsigned lane, float enter,
                        float leave) {
    vec3s half_move =
        capsule_half_extent(glms_vec3_scale(context->direction, (leave - enter) / 2), 0);
    Region region = region_around(sweep_point(context, (enter + leave) / 2),
                                  glms_vec3_add(half_move, context->extent));
    whole.origin = split_point(sweep_point(context, enter));
    Leaf pieces;
    Candidates cut = cut_large(&whole, lane, region, &pieces);
    if (cut.lanes) sweep_candidates(context, &cut, enter, splat(enter), splat(leave));
}

WIDE void sweep_leaf(SweepContext *context, const SweptBounds *path, const Mesh *mesh,
                     uint32_t index) {
    const Leaf *leaf = &mesh->leaves[index];
    Boxes boxes = leaf_boxes(leaf);
    Intervals intervals = slab_test(path, &boxes, context->sweep->distance);
    unsigned met = mask_of(wide_less_equal(intervals.enter, intervals.leave));
    unsigned lanes =
        met & mask_of(wide_less_equal(intervals.enter, splat(context->first->separation)));
    if (!lanes) return;
    unsigned large = lanes & large_lanes(mesh, boxes);
    Candidates small = {leaf, lanes & ~large, {index * LANES, 1}, context->origin};
    float start = 0;
    if (!(met & mask_of(wide_less(intervals.enter, splat(NEAR_START))))) {
        start = intervals.enter[min_lane(intervals.enter, met)];
        small.origin = split_point(sweep_point(context, start));
    }
    if (small.lanes) sweep_candidates(context, &small, start, intervals.enter, intervals.leave);
    FOR_LANES (lane, large)
        sweep_large(context, small, lane, intervals.enter[lane], intervals.leave[lane]);
}

bool KERNEL(mesh_sweep)(const Mesh *mesh, const MeshSweep *sweep, Contact *first) {
    const FramedCapsule *shape = &sweep->shape;
    SweptBatch deferred[MAX_DEFERRED];
    SweepContext context = {sweep,
                            frame_outward(&shape->frame, sweep->direction),
                            searched_extent(shape),
                            split_point(shape->frame.origin),
                            first,
                            0,
                            INFINITY,
                            deferred};
    SweptBounds path = swept_bounds_of(mesh, quad_of(context.origin.coarse),
                                       quad_of(context.extent), quad_of(context.direction));
    *first = (Contact){.separation = sweep->limit, .triangle = UINT32_MAX};
    StackEntry stack[CAST_STACK];
    CastWalk walk = cast_walk_start(mesh, stack);
    for (uint32_t leaf; (leaf = cast_walk_next(&walk, &path, first->separation)) != NO_LEAF;) {
        sweep_leaf(&context, &path, mesh, leaf);
        if (context.deferred_count && !cast_walk_has_more(&walk, context.nearest_edge))
            try_edges(&context);
    }
    if (context.deferred_count) try_edges(&context);
    return first->triangle != UINT32_MAX;
}
