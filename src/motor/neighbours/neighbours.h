/* The narrow phase for characters: measures their capsules against those of the characters nearby.
 *
 * It works on a batch of characters. One alone has too few neighbours to fill the lanes of a
 * vector, and each of its steps waits on the one before: the query, the other's shape, a chain of
 * divisions. */
#pragma once

#include "motor/neighbours/grid_query.h"

/* A character whose neighbours are wanted. */
typedef struct NeighbourQuery {
    const Proxy *self;
    Float4 at; /* where its shape is taken to be: in the world, from its feet */
} NeighbourQuery;

/* All zero is empty. */
typedef struct Neighbours {
    NeighbourQuery queries[GRID_MAX_QUERIES];
    GridQuery grid_queries[GRID_MAX_QUERIES];
    GridHits hits;
    /* Each query's in turn. They are labelled with its number, and with the other's slot. */
    ARRAY(CapsulePair) pairs;
} Neighbours;

/* Makes the query with this number one that looks `range` beyond its bounds. If it gives its own
 * `index` in the grid rather than GRID_NONE, that spares finding itself. */
static inline void neighbours_set_query(Neighbours *neighbours, size_t number, NeighbourQuery query,
                                        uint32_t index, Float4 range) {
    Aabb bounds = aabb_expanded(aabb_translated(query.self->bounds, query.at), range);
    neighbours->queries[number] = query;
    neighbours->grid_queries[number] =
        (GridQuery){bounds, &query.self->position, index, .skips_piles = query.self->piled};
}

/* Lists the pairs of the first `count` queries with those that they collide with, but stops early
 * as grid_query does. Gives for how many: 0 if memory runs out. The order of the pairs depends only
 * on the state of the crowd. */
size_t neighbours_list(Neighbours *neighbours, const Space *space, const Grid *grid, size_t count);

/* The character that a pair's second capsule is part of. */
static inline const Proxy *neighbour_of(const Grid *grid, const CapsulePair *pair) {
    return &grid->proxies.items[pair->second_label];
}

void neighbours_free(Neighbours *neighbours);
