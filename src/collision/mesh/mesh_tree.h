/* The layout of a mesh: an 8-wide tree whose leaves hold the triangles themselves. */
#pragma once

#include "collision/mesh/mesh_kinds.h"

#include <stdatomic.h>

#define LANES 8

/* A triangle longer than this along an axis, in metres, is cut down before floats are used on it.
 */
#define LARGE_TRIANGLE 128.0f

/* No path from the root is longer. */
#define MESH_MAX_DEPTH 64

/* Marks a child that is an index into the leaves. Any other is a node, by its offset in bytes. */
#define LEAF_FLAG 0x80000000u

/* [corner][axis][lane]. Unused lanes hold NaN, which fails every comparison. A triangle's id is
 * its leaf's index times LANES, plus its lane. */
typedef struct Leaf {
    float at[3][3][LANES];
} Leaf;

/* Unused lanes hold empty boxes. Leaves are numbered in the order of a walk from first to last. */
typedef struct Node {
    float bounds[2][3][LANES]; /* [low or high][axis][lane] */
    uint32_t children[LANES];
} Node;

struct Mesh {
    Node *nodes;
    Leaf *leaves;
    uint32_t root; /* a node */
    MeshKind kind;
    bool has_large_triangles;
    vec3s min, max;
    float max_coordinate; /* no coordinate is further from zero */
    size_t triangle_count, leaf_count, node_count;
    uint64_t hash;
    atomic_size_t references;

    HeightGrid grid; /* of a height field, which has no `leaves`; see height_tiles.h */

    /* Of a hull. */
    vec3s *points;
    size_t point_count;
    HullPlane *planes;
};

static inline const Node *mesh_node(const Mesh *mesh, uint32_t child) {
    return (const Node *)((const char *)mesh->nodes + child);
}

static inline vec3s leaf_corner(const Leaf *leaf, int lane, int corner) {
    return vec3_of(leaf->at[corner][0][lane], leaf->at[corner][1][lane], leaf->at[corner][2][lane]);
}

/* Of any length. */
static inline Point triangle_normal(vec3s a, vec3s b, vec3s c) {
    Point from = point_from_vec3(a);
    return point_cross(point_subtract(point_from_vec3(b), from),
                       point_subtract(point_from_vec3(c), from));
}

static inline Point leaf_normal(const Leaf *leaf, int lane) {
    return triangle_normal(leaf_corner(leaf, lane, 0), leaf_corner(leaf, lane, 1),
                           leaf_corner(leaf, lane, 2));
}
