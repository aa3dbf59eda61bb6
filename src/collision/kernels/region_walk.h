/* Searches of a mesh's tree, by a box. */
#pragma once

#include "collision/kernels/patches.h"
#include "collision/shapes/capsule.h"

#define NO_LEAF UINT32_MAX

/* Eight triangles with consecutive ids: a mesh's leaf, or a height field's patch. */
typedef struct FoundLeaf {
    const Leaf *leaf;
    uint32_t first_triangle;
} FoundLeaf;

WIDE FoundLeaf mesh_leaf(const Mesh *mesh, uint32_t index) {
    return (FoundLeaf){&mesh->leaves[index], index * LANES};
}

WIDE Boxes leaf_boxes(const Leaf *leaf) {
    Vectors a = load3(leaf->at[0]), b = load3(leaf->at[1]), c = load3(leaf->at[2]);
    return (Boxes){min3(min3(a, b), c), max3(max3(a, b), c)};
}

WIDE unsigned large_lanes(const Mesh *mesh, Boxes boxes) {
    if (!mesh->has_large_triangles) return 0;
    Vectors size = sub3(boxes.high, boxes.low);
    return mask_of(wide_less(splat(LARGE_TRIANGLE), wide_max(wide_max(size.x, size.y), size.z)));
}

/* A box in a mesh's coordinates. */
typedef struct Region {
    vec3s low, high;
} Region;

/* Rounded outward. */
WIDE Region region_around(Point center, vec3s half) {
    vec3s middle = vec3_from_point(center);
    half = glms_vec3_add(half, glms_vec3_scale(capsule_half_extent(middle, 0), 2.4e-7f));
    return (Region){glms_vec3_sub(middle, half), glms_vec3_add(middle, half)};
}

WIDE unsigned lanes_touching(Boxes boxes, const Region *region) {
    return mask_of(wide_and(less_equal3(boxes.low, splat3(region->high)),
                            less_equal3(splat3(region->low), boxes.high)));
}

/* Gives the leaves of a tree that touch a region. A mesh's come in rising order. */
typedef struct RegionWalk {
    const Mesh *mesh;
    Region region;
    /* The path to the last leaf, with the lanes still to visit at each level. */
    int depth;
    struct {
        const Node *node;
        unsigned lanes;
    } path[MESH_MAX_DEPTH + 1];
    unsigned lane; /* of the last leaf, in path[depth].node */
} RegionWalk;

WIDE void region_walk_enter(RegionWalk *walk, uint32_t child) {
    const Node *node = mesh_node(walk->mesh, child);
    Boxes boxes = {load3(node->bounds[0]), load3(node->bounds[1])};
    walk->path[++walk->depth].node = node;
    walk->path[walk->depth].lanes = lanes_touching(boxes, &walk->region);
}

WIDE void region_walk_start(RegionWalk *walk, const Mesh *mesh, Region region) {
    walk->mesh = mesh;
    walk->region = region;
    walk->depth = -1;
    region_walk_enter(walk, mesh->root);
}

WIDE uint32_t region_walk_next(RegionWalk *walk) {
    while (walk->depth >= 0) {
        unsigned lanes = walk->path[walk->depth].lanes;
        if (!lanes) {
            walk->depth--;
            continue;
        }
        walk->path[walk->depth].lanes = lanes & (lanes - 1);
        walk->lane = __builtin_ctz(lanes);
        uint32_t child = walk->path[walk->depth].node->children[walk->lane];
        if (child & LEAF_FLAG) return child & ~LEAF_FLAG;
        region_walk_enter(walk, child);
    }
    return NO_LEAF;
}

/* The same for any kind of mesh, with a height field's tiles opened into patches. */
typedef struct LeafWalk {
    RegionWalk tree;
    TilePatches patches;
    Leaf patch;
} LeafWalk;

WIDE void leaf_walk_start(LeafWalk *walk, const Mesh *mesh, Region region) {
    region_walk_start(&walk->tree, mesh, region);
    walk->patches.left = 0;
}

/* What it finds lasts until the next call. */
WIDE bool leaf_walk_next(LeafWalk *walk, FoundLeaf *found) {
    const Mesh *mesh = walk->tree.mesh;
    while (!walk->patches.left) {
        uint32_t index = region_walk_next(&walk->tree);
        if (index == NO_LEAF) return false;
        if (mesh->leaves) {
            *found = mesh_leaf(mesh, index);
            return true;
        }
        walk->patches.tile = index;
        for (unsigned half = 0; half < 2; half++)
            walk->patches.left |= lanes_touching(patch_boxes(mesh, index, half), &walk->tree.region)
                                  << half * LANES;
    }
    *found = (FoundLeaf){&walk->patch, load_next_patch(mesh, &walk->patches, &walk->patch)};
    return true;
}
