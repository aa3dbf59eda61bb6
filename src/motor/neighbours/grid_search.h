/* Finds the characters near a place. */
#pragma once

#include "motor/neighbours/grid_cells.h"

#define GRID_MAX_SEARCHES 32

typedef struct GridSearch {
    Extent extent;
    const Point *origin; /* that the extent is given from */
    uint32_t except;     /* a rank to leave out, or NOT_FILED */
} GridSearch;

/* A search's index times FIND_RANKS, plus the rank of a character that it found. */
typedef uint32_t Find;
typedef ARRAY(Find) Finds;
#define FIND_RANKS (UINT32_MAX / GRID_MAX_SEARCHES + 1)

static inline uint32_t find_search(Find find) { return find / FIND_RANKS; }

/* For each search in turn, lists the characters whose extents meet its own, and perhaps others. It
 * stops early once the list is long. Gives how many searches it made: 0 if memory runs out. */
size_t grid_find(const Grid *grid, const GridSearch *searches, size_t count, Finds *finds);

/* As it was when the grid was last told of it. */
static inline Proxy *grid_filed(const Grid *grid, Find find) {
    return &grid->proxies.items[grid->slots.items[find % FIND_RANKS]];
}

static inline const Proxy *grid_proxy(const Grid *grid, Find find) {
    Proxy *proxy = grid_filed(grid, find);
    /* No notice is given of a change in whom it collides with. */
    if (grid->state == GRID_LIVE && !proxy->frozen) proxy_set(proxy, proxy->motor);
    return proxy;
}
