/* Measures characters' capsules against those of the characters near them.
 *
 * For one character alone, each step waits on the one before: the search, the other's shape, a
 * chain of divisions. So each step is taken for a whole run of characters before the next. */
#pragma once

#include "motor/neighbours/grid_search.h"

/* A character whose neighbours are wanted. */
typedef struct NeighbourQuery {
    const Proxy *self;
    Quad at; /* where its shape is taken to be: in the world, from its feet */
} NeighbourQuery;

/* All zero is empty. */
typedef struct Neighbours {
    NeighbourQuery queries[GRID_MAX_SEARCHES];
    GridSearch searches[GRID_MAX_SEARCHES];
    Finds finds;
    /* Each query's in turn. They are labelled with its index, and with the other's id. */
    ARRAY(CapsulePair) pairs;
} Neighbours;

/* Makes the query with this index one that looks `range` beyond its extent. If it gives its `rank`
 * rather than NOT_FILED, that spares finding itself. */
static inline void neighbours_set_query(Neighbours *neighbours, size_t index, NeighbourQuery query,
                                        uint32_t rank, Quad range) {
    Extent searched = extent_grown(extent_moved(query.self->extent, query.at), range);
    neighbours->queries[index] = query;
    neighbours->searches[index] = (GridSearch){searched, &query.self->position, rank};
}

/* Lists the pairs of the first `count` queries with those that they collide with, but stops early
 * as grid_find does. Gives for how many: 0 if memory runs out. */
size_t neighbours_list(Neighbours *neighbours, const Space *space, const Grid *grid, size_t count);

void neighbours_free(Neighbours *neighbours);
