/* Dividing a range of triangles in two, for a mesh's tree. */
#pragma once

#include "collision/mesh/mesh_tree.h"
#include "math/aabb.h"

#include <string.h>

/* Boxes are costed as if grown by a character's width: the chance that a query meets them. */
#define QUERY_SIZE 0.8f

/* A triangle's bounds, with its index in the spare lane of `low`. */
typedef struct Item {
    float low[3];
    uint32_t triangle;
    float high[4];
} Item;

typedef struct Range {
    Item *items;
    uint32_t count;
    Aabb bounds;
} Range;

static inline Aabb item_box(const Item *item) {
    Aabb box;
    memcpy(&box, item, sizeof box);
    /* Read as a float, the index would be a slow subnormal. */
    box.low = simde_mm_and_ps(box.low, simde_mm_castsi128_ps(simde_mm_set_epi32(0, -1, -1, -1)));
    return box;
}

static inline Range range_of(Item *items, uint32_t count) {
    Aabb bounds = aabb_empty();
    for (uint32_t i = 0; i < count; i++) bounds = aabb_merge(bounds, item_box(&items[i]));
    return (Range){items, count, bounds};
}

/* A leaf costs the same however full it is. */
static inline float cost_of(Aabb box, uint32_t triangles) {
    Float4 size = box.high - box.low + QUERY_SIZE;
    uint32_t leaves = (triangles + LANES - 1) / LANES;
    return size[0] * size[1] * size[2] * (float)leaves;
}

/* Reorders the items and gives the two sides. False if their centres cannot be told apart. */
bool split_by_cost(Range range, Range sides[2]);

/* Leaves the items as they are, and fills the first side's leaves. */
void split_in_half(Range range, Range sides[2]);
