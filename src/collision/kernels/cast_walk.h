/* The search of a mesh's tree along a path. */
#pragma once

#include "base/array.h"
#include "collision/kernels/region_walk.h"
#include "math/float4.h"

#include <string.h>

/* A box that moves along a direction, in the form that tests it against others. */
typedef struct SweptBounds {
    Vectors front, back; /* its leading and trailing corners at the start */
    Vectors inverse;     /* of the direction */
    /* For each axis, in bytes from the start of eight boxes: the sides met first, and last. */
    size_t near[3], far[3];
} SweptBounds;

WIDE SweptBounds swept_bounds_of(const Mesh *mesh, Float4 start, Float4 half, Float4 direction) {
    /* Wider than any rounding in the tests on triangles, so that the tree hides none of them. */
    Float4 size = float4_abs(start);
    float margin = 5e-7f * ((mesh->max_coordinate + size[0]) + (size[1] + size[2]));
    Float4 lead = float4_with_sign(half + margin, direction);
    SweptBounds path = {splat_float4(start + lead), splat_float4(start - lead),
                        .inverse = splat_float4(float4_reciprocal(direction))};
    for (size_t axis = 0; axis < 3; axis++) {
        size_t reversed = float4_movemask(direction) >> axis & 1;
        path.near[axis] = (3 * reversed + axis) * sizeof(Floats);
        path.far[axis] = (3 + 2 * axis) * sizeof(Floats) - path.near[axis];
    }
    return path;
}

typedef struct Intervals {
    Floats enter, leave;
} Intervals;

/* From three places, given in bytes. */
WIDE Vectors load_rows(const void *from, const size_t rows[3]) {
    const char *bytes = from;
    return (Vectors){load((const float *)(bytes + rows[0])), load((const float *)(bytes + rows[1])),
                     load((const float *)(bytes + rows[2]))};
}

/* The part of a path, up to a distance, within each of eight boxes, laid out as Boxes are. */
WIDE Intervals slab_test(const SweptBounds *path, const void *boxes, float distance) {
    Vectors near = sub3(load_rows(boxes, path->near), path->front);
    Vectors far = sub3(load_rows(boxes, path->far), path->back), by = path->inverse;
    return (Intervals){
        wide_max(wide_max(splat(0), near.x * by.x), wide_max(near.y * by.y, near.z * by.z)),
        wide_min(wide_min(splat(distance), far.x * by.x), wide_min(far.y * by.y, far.z * by.z))};
}

/* A key orders a node's lanes: the bits of the distance at which the path enters one, with the
 * lane in place of the last three. */
typedef simde__m256i Keys;
#define NO_KEY UINT32_MAX
#define KEY_LANE (LANES - 1u)

WIDE Keys keys_of(Intervals intervals) {
    Keys distances =
        simde_mm256_castps_si256(intervals.enter) & simde_mm256_set1_epi32(INT32_MAX & ~KEY_LANE);
    Keys missed = simde_mm256_castps_si256(wide_less(intervals.leave, intervals.enter));
    return distances | simde_mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7) | missed;
}

/* The greatest key that is within a distance. */
WIDE uint32_t last_key(float distance) {
    uint32_t bits;
    memcpy(&bits, &distance, sizeof bits);
    return bits | KEY_LANE;
}

/* Leaves NO_KEY in its place. */
WIDE uint32_t pop_min_key(Keys *keys) {
    Keys lowest = simde_mm256_min_epu32(*keys, simde_mm256_shuffle_epi32(*keys, 0x4e));
    lowest = simde_mm256_min_epu32(lowest, simde_mm256_shuffle_epi32(lowest, 0xb1));
    lowest = simde_mm256_min_epu32(lowest, simde_mm256_permute2x128_si256(lowest, lowest, 1));
    *keys |= simde_mm256_cmpeq_epi32(*keys, lowest);
    return (uint32_t)simde_mm256_cvtsi256_si32(lowest);
}

/* A node with lanes still to visit. Taking the least key each time needs no branch, where sorting
 * them would need several that cannot be predicted. */
typedef struct StackEntry {
    Keys others;
    const Node *node;
    uint32_t next;    /* the key of the first of them */
    uint32_t nearest; /* the least `next` here or lower in the stack */
} StackEntry;

/* Apart from the walk, so that the walk can stay in registers. */
typedef struct CastScratch {
    StackEntry stack[MESH_MAX_DEPTH + 3]; /* with one below the bottom, and one above the top */
    Leaf patch;
} CastScratch;

/* Gives the leaves or patches that a path meets, nearer ones first. */
typedef struct CastWalk {
    const Mesh *mesh;
    bool tiled, begun;
    StackEntry *top;
    TilePatches patches;
    Leaf *patch;
} CastWalk;

/* `tiled` is whether the mesh is a height field. As a constant, it costs other meshes nothing. */
WIDE CastWalk cast_walk_start(const Mesh *mesh, bool tiled, CastScratch *scratch) {
    *scratch->stack = (StackEntry){.node = mesh->nodes, .next = NO_KEY, .nearest = NO_KEY};
    return (CastWalk){mesh, tiled, false, scratch->stack, {0}, &scratch->patch};
}

WIDE void cast_walk_push(CastWalk *walk, const Node *node, Keys keys) {
    uint32_t next = pop_min_key(&keys), lower = walk->top->nearest;
    walk->top[1] = (StackEntry){keys, node, next, next < lower ? next : lower};
    walk->top += next != NO_KEY;
}

/* Starts to load a node or a leaf, without a branch on which it is. */
WIDE void fetch_child(const Mesh *mesh, uint32_t child) {
    uintptr_t leaf = (uintptr_t)mesh->leaves + (child & ~LEAF_FLAG) * sizeof(Leaf);
    uintptr_t node = (uintptr_t)mesh->nodes + child, is_leaf = -(uintptr_t)(child / LEAF_FLAG);
    /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
    const char *start = (const char *)((leaf & is_leaf) | (node & ~is_leaf));
    for (size_t byte = 0; byte < sizeof(Leaf); byte += CACHE_LINE) __builtin_prefetch(start + byte);
}

/* Follows the nearest lane of each node. NO_LEAF if that leads nowhere. */
WIDE uint32_t cast_walk_descend(CastWalk *walk, uint32_t child, const SweptBounds *path,
                                float limit) {
    while (!(child & LEAF_FLAG)) {
        const Node *node = mesh_node(walk->mesh, child);
        Intervals intervals = slab_test(path, node->bounds, limit);
        unsigned lanes = mask_of(wide_less_equal(intervals.enter, intervals.leave));
        if (!lanes) return NO_LEAF;
        child = node->children[__builtin_ctz(lanes)];
        if (!walk->tiled) {
            fetch_child(walk->mesh, child);
            fetch_child(walk->mesh, node->children[31 - __builtin_clz(lanes)]);
        }
        if (!(lanes & (lanes - 1))) continue;
        Keys keys = keys_of(intervals);
        child = node->children[pop_min_key(&keys) & KEY_LANE];
        cast_walk_push(walk, node, keys);
    }
    return child & ~LEAF_FLAG;
}

/* After the first leaf: whether there may be another within a distance. */
WIDE bool cast_walk_has_more(const CastWalk *walk, float distance) {
    return walk->patches.left || walk->top->nearest <= last_key(distance);
}

/* NO_LEAF once none is left within the limit. */
WIDE uint32_t cast_walk_next_in_tree(CastWalk *walk, const SweptBounds *path, float limit) {
    for (uint32_t last = last_key(limit); !walk->begun || walk->top->nearest <= last;) {
        uint32_t child = walk->mesh->root;
        if (walk->begun) {
            const StackEntry *pending = walk->top--;
            if (pending->next > last) continue;
            child = pending->node->children[pending->next & KEY_LANE];
            cast_walk_push(walk, pending->node, pending->others);
        }
        walk->begun = true;
        uint32_t leaf = cast_walk_descend(walk, child, path, limit);
        if (leaf != NO_LEAF) return leaf;
    }
    return NO_LEAF;
}

/* False once none is left within the limit, which must never grow. What it finds lasts until the
 * next call. */
WIDE bool cast_walk_next(CastWalk *walk, const SweptBounds *path, float limit, FoundLeaf *found) {
    while (!walk->tiled || !walk->patches.left) {
        uint32_t index = cast_walk_next_in_tree(walk, path, limit);
        if (index == NO_LEAF) return false;
        if (!walk->tiled) {
            *found = mesh_leaf(walk->mesh, index);
            return true;
        }
        walk->patches.tile = index;
        for (unsigned half = 0; half < 2; half++) {
            Boxes boxes = patch_boxes(walk->mesh, index, half);
            Intervals overlap = slab_test(path, &boxes, limit);
            walk->patches.left |= mask_of(wide_less_equal(overlap.enter, overlap.leave))
                                  << half * LANES;
        }
    }
    *found = (FoundLeaf){walk->patch, load_next_patch(walk->mesh, &walk->patches, walk->patch)};
    return true;
}
