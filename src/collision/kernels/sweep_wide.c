/* A capsule's first touch of a mesh on a sweep.
 *
 * A touch on a face takes one division to find, and one on an edge several rounds of costly
 * measuring. So faces go first, and edges wait until no face could come before them.
 *
 * Only the choice of lanes depends on what has been hit so far, never the arithmetic. */
#include "collision/kernels/sweep_walk.h"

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
    Sweep sweep;
    /* Those whose edges have yet to be tried, and the least distance at which one could be met. */
    size_t deferred_count;
    float nearest_edge;
    SweptBatch *deferred;
} SweepContext;

/* From a batch's start, the furthest that a touch can be and still matter. */
WIDE float limit_for(const SweepContext *context, const SweptBatch *swept) {
    return context->sweep.first->distance * (1 + 1e-6f) - swept->start;
}

WIDE unsigned lanes_within_limit(const SweepContext *context, const SweptBatch *swept,
                                 Floats moved) {
    return mask_of(wide_less_equal(moved, splat(limit_for(context, swept))));
}

WIDE void keep_first(const SweepContext *context, const SweptBatch *swept, unsigned lanes,
                     WideContact *found) {
    Contact *first = context->sweep.first;
    found->distance = wide_max(found->distance + swept->start, swept->enter);
    found->point =
        add3(found->point, scale3(splat3(context->sweep.move->direction), splat(swept->start)));
    keep_nearest(swept->ids, lanes, &swept->batch, found, first);
}

static void try_edges(SweepContext *context) {
    const MeshSweep *move = context->sweep.move;
    for (const SweptBatch *each = context->deferred;
         each < context->deferred + context->deferred_count; each++) {
        WideContact found;
        unsigned lanes = batch_advance(&each->batch, each->lanes, &move->shape, move->direction,
                                       each->moved, limit_for(context, each), true, &found);
        if (lanes) keep_first(context, each, lanes, &found);
    }
    context->deferred_count = 0;
    context->nearest_edge = INFINITY;
}

/* Settles the lanes whose face the shape meets as it reaches their plane, and takes them out. */
WIDE void try_faces(const SweepContext *context, SweptBatch *swept) {
    const FramedCapsule *shape = &context->sweep.move->shape;
    Vectors direction = splat3(context->sweep.move->direction),
            shift = scale3(direction, swept->moved);
    Batch shifted = swept->batch;
    for (int i = 0; i < 3; i++) shifted.corners[i] = sub3(shifted.corners[i], shift);
    WideContact face = face_nearest(&shifted, splat(shape->half_length), shape->radius);
    Floats approach = -dot3(face.normal, direction);
    Flags on_plane = wide_and(wide_less(swept->enter - swept->start, swept->moved),
                              wide_and(wide_less(splat(SWEEP_MIN_APPROACH), approach),
                                       wide_less_equal(face.separation, splat(SWEEP_TOLERANCE))));
    unsigned landed = swept->lanes & mask_of(on_plane) & mask_of(face.on_face);
    if (landed) {
        face.distance = swept->moved;
        face.point = add3(face.point, shift);
        keep_first(context, swept, landed, &face);
    }
    /* The others go a hair into their planes, which puts them behind a face in the same plane. */
    swept->moved += wide_and(on_plane, glm_min(SWEEP_TOLERANCE, shape->radius / 2) / approach);
    swept->lanes &= ~landed & lanes_within_limit(context, swept, swept->moved);
}

/* The lanes that are not wholly to one side of the sheet that the axis sweeps. */
WIDE unsigned lanes_in_swept_slab(const MeshSweep *move, const Vectors corners[3]) {
    float x = move->direction.x, z = move->direction.z;
    Floats asides[3];
    for (int i = 0; i < 3; i++) asides[i] = corners[i].x * z - corners[i].z * x;
    Floats aside = wide_max(wide_min(wide_min(asides[0], asides[1]), asides[2]),
                            -wide_max(wide_max(asides[0], asides[1]), asides[2]));
    return mask_of(
        wide_less_equal(aside, splat((move->shape.radius + 1e-3f) * sqrtf(x * x + z * z))));
}

static void sweep_candidates(Sweep *sweep, const Candidates *from, float start, Floats enter,
                             Floats leave) {
    SweepContext *context = (SweepContext *)sweep;
    const MeshSweep *move = context->sweep.move;
    Vectors corners[3];
    view_corners(from, &move->shape.frame, corners);
    unsigned lanes = from->lanes & lanes_in_swept_slab(move, corners);
    if (!lanes) return;
    if (context->deferred_count == MAX_DEFERRED) try_edges(context);
    SweptBatch *swept = &context->deferred[context->deferred_count];
    swept->batch = batch_of(corners[0], corners[1], corners[2]);
    swept->enter = enter;
    swept->moved = advance_to_planes(&swept->batch, &move->shape, move->direction, enter - start);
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

WIDE bool sweep_capsule(const Mesh *mesh, bool tiled, const MeshSweep *move, Contact *first) {
    SweptBatch deferred[MAX_DEFERRED];
    SweepContext context = {sweep_of(move, searched_extent(&move->shape), first), 0, INFINITY,
                            deferred};
    SweptBounds path = sweep_bounds(&context.sweep, mesh);
    CastScratch scratch;
    CastWalk walk = cast_walk_start(mesh, tiled, &scratch);
    for (FoundLeaf found; cast_walk_next(&walk, &path, first->distance, &found);) {
        sweep_leaf(&context.sweep, &path, mesh, found, sweep_candidates);
        if (context.deferred_count && !cast_walk_has_more(&walk, context.nearest_edge))
            try_edges(&context);
    }
    if (context.deferred_count) try_edges(&context);
    return first->triangle != UINT32_MAX;
}

RARE bool sweep_at_tiles(const Mesh *field, const MeshSweep *move, Contact *first) {
    return sweep_capsule(field, true, move, first);
}

bool KERNEL(mesh_sweep)(const Mesh *mesh, const MeshSweep *move, Contact *first) {
    return mesh->leaves ? sweep_capsule(mesh, false, move, first)
                        : sweep_at_tiles(mesh, move, first);
}
