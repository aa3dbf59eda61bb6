/* What sweeps of every shape share: finding the triangles in the way, and a nearby place to measure
 * them from, which keeps a long sweep precise. */
#pragma once

#include "collision/kernels/candidates.h"
#include "collision/kernels/cast_walk.h"
#include "collision/kernels/kernels.h"

/* Triangles further along a sweep than this, in metres, are measured from nearer by. */
#define NEAR_START 8.0f

/* A sweep of a shape's bounds, in the mesh's coordinates. */
typedef struct Sweep {
    const MeshSweep *move;
    SplitPoint origin;
    vec3s direction, extent;
    Contact *first; /* the nearest touch so far, or the limit */
} Sweep;

/* Tests candidates, whose origin is `start` along the sweep. The bounds of each one overlap the
 * shape's from `enter` to `leave`, which are counted from the sweep's own start. */
typedef void SweepTest(Sweep *sweep, const Candidates *from, float start, Floats enter,
                       Floats leave);

WIDE Sweep sweep_of(const MeshSweep *move, vec3s extent, Contact *first) {
    const Frame *frame = &move->shape.frame;
    *first = (Contact){.distance = move->limit, .triangle = UINT32_MAX};
    return (Sweep){move, split_point(frame->origin), frame_outward(frame, move->direction), extent,
                   first};
}

WIDE SweptBounds sweep_bounds(const Sweep *sweep, const Mesh *mesh) {
    return swept_bounds_of(mesh, float4_of(sweep->origin.coarse), float4_of(sweep->extent),
                           float4_of(sweep->direction));
}

static inline Point sweep_point(const Sweep *sweep, float distance) {
    return point_along(sweep->move->shape.frame.origin, sweep->direction, distance);
}

static inline void sweep_large(Sweep *sweep, Candidates whole, unsigned lane, float enter,
                               float leave, SweepTest *test) {
    vec3s half_move =
        capsule_half_extent(glms_vec3_scale(sweep->direction, (leave - enter) / 2), 0);
    Region region = region_around(sweep_point(sweep, (enter + leave) / 2),
                                  glms_vec3_add(half_move, sweep->extent));
    whole.origin = split_point(sweep_point(sweep, enter));
    Leaf pieces;
    Candidates cut = cut_large(&whole, lane, region, &pieces);
    if (cut.lanes) test(sweep, &cut, enter, splat(enter), splat(leave));
}

static inline unsigned admitted_lanes(const TriangleFilter *filter, FoundLeaf found,
                                      unsigned lanes) {
    unsigned admitted = 0;
    FOR_LANES (lane, lanes)
        if (filter->admits(found.leaf, (int)lane, found.first_triangle + lane, filter->context))
            admitted |= 1u << lane;
    return admitted;
}

WIDE void sweep_leaf(Sweep *sweep, const SweptBounds *path, const Mesh *mesh, FoundLeaf found,
                     SweepTest *test) {
    Boxes boxes = leaf_boxes(found.leaf);
    Intervals overlap = slab_test(path, &boxes, sweep->move->distance);
    unsigned met = mask_of(wide_less_equal(overlap.enter, overlap.leave));
    unsigned lanes = met & mask_of(wide_less_equal(overlap.enter, splat(sweep->first->distance)));
    const TriangleFilter *filter = sweep->move->triangles;
    if (lanes && filter) lanes = admitted_lanes(filter, found, lanes);
    if (!lanes) return;
    unsigned large = lanes & large_lanes(mesh, boxes);
    Candidates small = {found.leaf, lanes & ~large, {found.first_triangle, 1}, sweep->origin};
    float start = 0;
    if (!(met & mask_of(wide_less(overlap.enter, splat(NEAR_START))))) {
        start = overlap.enter[min_lane(overlap.enter, met)];
        small.origin = split_point(sweep_point(sweep, start));
    }
    if (small.lanes) test(sweep, &small, start, overlap.enter, overlap.leave);
    FOR_LANES (lane, large)
        sweep_large(sweep, small, lane, overlap.enter[lane], overlap.leave[lane], test);
}
