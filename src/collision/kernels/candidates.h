/* What sweeps and overlaps share: a leaf's triangles as a capsule sees them. */
#pragma once

#include "collision/kernels/batch.h"
#include "collision/kernels/region_walk.h"
#include "collision/mesh/clip.h"

/* Half the size of the box that is searched for a shape. */
WIDE vec3s searched_extent(const FramedCapsule *shape) {
    return capsule_half_extent(glms_vec3_scale(shape->frame.y, shape->half_length),
                               shape->radius + 2 * SWEEP_TOLERANCE);
}

/* Names the triangle in each lane. */
typedef struct TriangleIds {
    uint32_t first, step; /* the step is 0 for the pieces of one triangle */
} TriangleIds;

/* Triangles ready for a test: some lanes of a leaf, or the pieces of one large triangle. */
typedef struct Candidates {
    const Leaf *leaf;
    unsigned lanes;
    TriangleIds ids;
    SplitPoint origin; /* of the shape, in the leaf's coordinates */
} Candidates;

static inline Candidates cut_large(const Candidates *whole, unsigned lane, Region region,
                                   Leaf *pieces) {
    *pieces = (Leaf){0};
    Clip clip = {region.low, region.high, whole->origin.coarse, pieces};
    unsigned lanes = (1u << clip_triangle(whole->leaf, (int)lane, &clip)) - 1;
    return (Candidates){pieces, lanes, {whole->ids.first + lane, 0}, {.fine = whole->origin.fine}};
}

/* Most are not: an upright shape beside a mesh that has not been turned. */
WIDE bool is_turned(const Frame *view) {
    return view->x.y != 0 || view->x.z != 0 || view->y.z != 0 || view->x.x < 0 || view->y.y < 0;
}

WIDE void view_corners(const Candidates *from, const Frame *view, Vectors corners[3]) {
    Vectors coarse = splat3(from->origin.coarse), fine = splat3(from->origin.fine);
    for (int i = 0; i < 3; i++) corners[i] = sub3(sub3(load3(from->leaf->at[i]), coarse), fine);
    if (!is_turned(view)) return;
    for (int i = 0; i < 3; i++) corners[i] = to_frame3(view, corners[i]);
}

/* Keeps the contact of least separation or distance. True if one of these lanes now holds it. */
WIDE bool keep_nearest(TriangleIds ids, unsigned lanes, const Batch *batch, WideContact *found,
                       Contact *best) {
    if (!lanes) return false;
    unsigned lane =
        lanes & (lanes - 1) ? min_lane(found->separation, lanes) : (unsigned)__builtin_ctz(lanes);
    uint32_t id = ids.first + ids.step * lane;
    float separation = found->separation[lane];
    if (separation > best->separation || (separation == best->separation && id >= best->triangle))
        return false;
    Vectors faces = contact_faces(batch, found);
    write_contact(best, found, &faces, lane);
    best->triangle = id;
    return true;
}
