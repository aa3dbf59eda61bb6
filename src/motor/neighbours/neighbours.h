/* Measures characters' capsules against those of the characters near them.
 *
 * For one character alone, each step waits on the one before: the search, the other's shape, a
 * chain of divisions. So each step is taken for a whole run of characters before the next. */
#pragma once

#include "motor/neighbours/grid_search.h"

/* A character whose neighbours are wanted. */
typedef struct Seeker {
    const Occupant *self;
    Quad at; /* where its shape is taken to be: in the world, from its feet */
} Seeker;

/* All zero is empty. */
typedef struct Neighbours {
    Seeker seekers[GRID_MAX_SEARCHES];
    GridSearch searches[GRID_MAX_SEARCHES];
    Finds finds;
    /* Each seeker's in turn. They are labelled with its index, and with the other's id. */
    ARRAY(CapsulePair) pairs;
} Neighbours;

/* Makes the seeker with this index one that looks `range` beyond its extent. If it gives its `rank`
 * rather than NOT_FILED, that spares finding itself. */
static inline void neighbours_seek(Neighbours *neighbours, size_t index, Seeker seeker,
                                   uint32_t rank, Quad range) {
    Extent searched = extent_grown(extent_moved(seeker.self->extent, seeker.at), range);
    neighbours->seekers[index] = seeker;
    neighbours->searches[index] = (GridSearch){searched, &seeker.self->position, rank};
}

/* Lists the pairs of the first `count` seekers with those that they collide with, but stops early
 * as grid_find does. Gives for how many: 0 if memory runs out. */
size_t neighbours_list(Neighbours *neighbours, const Space *space, const Grid *grid, size_t count);

void neighbours_free(Neighbours *neighbours);
