/* A balanced binary tree of boxes in the world, changed one leaf at a time. */
#pragma once

#include "base/array.h"
#include "math/vector.h"

/* Balance keeps a tree of any size that fits in memory lower than this. */
#define BODY_TREE_MAX_HEIGHT 64

typedef struct Bounds {
    double low[3], high[3];
} Bounds;

typedef struct Entry Entry;

/* Node 0 is never used, and means none. */
typedef struct BodyNode {
    Bounds bounds;
    Entry *entry; /* NULL except in a leaf */
    uint32_t parent, children[2];
    int height;
} BodyNode;

/* All zero is empty. */
typedef struct BodyTree {
    ARRAY(BodyNode) nodes;
    uint32_t root;
    uint32_t unused; /* a list, linked by `parent` */
    size_t leaf_count;
} BodyTree;

/* Makes room for one more leaf. Removing a leaf also does. */
bool body_tree_reserve(BodyTree *tree);

/* Gives the new leaf, for which there must be room. */
uint32_t body_tree_insert(BodyTree *tree, Entry *entry, Bounds bounds);
void body_tree_remove(BodyTree *tree, uint32_t leaf);

static inline Bounds bounds_around(Point center, vec3s half) {
    return (Bounds){{center.x - half.x, center.y - half.y, center.z - half.z},
                    {center.x + half.x, center.y + half.y, center.z + half.z}};
}

static inline Bounds bounds_grown(Bounds bounds, double margin) {
    for (int axis = 0; axis < 3; axis++) {
        bounds.low[axis] -= margin;
        bounds.high[axis] += margin;
    }
    return bounds;
}

static inline Bounds bounds_merge(Bounds a, Bounds b) {
    for (int axis = 0; axis < 3; axis++) {
        a.low[axis] = b.low[axis] < a.low[axis] ? b.low[axis] : a.low[axis];
        a.high[axis] = b.high[axis] > a.high[axis] ? b.high[axis] : a.high[axis];
    }
    return a;
}

static inline bool bounds_touch(const Bounds *a, const Bounds *b) {
    bool touch = true;
    for (int axis = 0; axis < 3; axis++)
        touch &= (a->low[axis] <= b->high[axis]) & (b->low[axis] <= a->high[axis]);
    return touch;
}

/* The nodes left to visit in a search. */
typedef struct BodyWalk {
    const BodyNode *nodes;
    int count;
    uint32_t stack[BODY_TREE_MAX_HEIGHT];
} BodyWalk;

static inline void body_walk_start(BodyWalk *walk, const BodyTree *tree) {
    walk->nodes = tree->nodes.items;
    walk->stack[0] = tree->root;
    walk->count = tree->root != 0;
}

/* The next entry whose leaf touches the bounds, or NULL. */
Entry *body_walk_bounds(BodyWalk *walk, const Bounds *bounds);

/* A box that moves from a start along a direction. */
typedef struct BodyPath {
    Bounds start;
    vec3s direction;
} BodyPath;

/* Visits each entry whose leaf the path may meet within `*distance`, roughly nearest first. A visit
 * may shorten that. */
void body_tree_along(const BodyTree *tree, const BodyPath *path, const float *distance,
                     void (*visit)(const Entry *entry, void *context), void *context);
