/* A capsule's deepest overlap with a mesh. */
#include "collision/kernels/candidates.h"
#include "collision/kernels/kernels.h"

static void overlap_candidates(const Candidates *from, const FramedCapsule *shape,
                               Contact *deepest) {
    if (!from->lanes) return;
    Vectors corners[3];
    view_corners(from, &shape->frame, corners);
    Batch batch = batch_of(corners[0], corners[1], corners[2]);
    WideContact found = batch_nearest(&batch, shape->half_length, shape->radius);
    keep_nearest(from->ids, from->lanes, &batch, &found, deepest);
}

/* The lanes whose boxes are near enough to the axis's to overlap the shape by `depth` or more. */
WIDE unsigned lanes_as_deep(Boxes boxes, const Region *axis, float radius, float depth) {
    Vectors apart = max3(sub3(boxes.low, splat3(axis->high)), sub3(splat3(axis->low), boxes.high));
    apart = max3(apart, splat3(glms_vec3_zero()));
    float max_distance = radius * (1 + 1e-5f) - depth + 1e-3f;
    return mask_of(wide_less_equal(dot3(apart, apart), splat(max_distance * max_distance)));
}

bool KERNEL(mesh_overlap)(const Mesh *mesh, const FramedCapsule *shape, Contact *deepest) {
    Region region = region_around(shape->frame.origin, searched_extent(shape));
    Region axis =
        region_around(shape->frame.origin,
                      capsule_half_extent(glms_vec3_scale(shape->frame.y, shape->half_length), 0));
    SplitPoint origin = split_point(shape->frame.origin);
    *deepest = (Contact){.triangle = UINT32_MAX};
    LeafWalk walk;
    leaf_walk_start(&walk, mesh, region);
    for (FoundLeaf found; leaf_walk_next(&walk, &found);) {
        const Leaf *leaf = found.leaf;
        Boxes boxes = leaf_boxes(leaf);
        unsigned lanes = lanes_touching(boxes, &region) &
                         lanes_as_deep(boxes, &axis, shape->radius, -deepest->separation);
        unsigned large = lanes & large_lanes(mesh, boxes);
        Candidates small = {leaf, lanes & ~large, {found.first_triangle, 1}, origin};
        overlap_candidates(&small, shape, deepest);
        FOR_LANES (lane, large) {
            Leaf pieces;
            Candidates cut = cut_large(&small, lane, region, &pieces);
            overlap_candidates(&cut, shape, deepest);
        }
    }
    return deepest->triangle != UINT32_MAX;
}
