/* Finds the characters whose bounds overlap a box. */
#pragma once

#include "motor/neighbours/grid_layout.h"

#define GRID_MAX_QUERIES 32
#define GRID_MAX_INDICES (UINT32_MAX / GRID_MAX_QUERIES + 1)

typedef struct GridQuery {
    Aabb bounds;
    const Point *origin; /* that the bounds are given from */
    uint32_t excluded;   /* an index to leave out, or GRID_NONE */
    bool skips_piles;    /* piled characters may be left out */
    bool samples;        /* only the first few in each row of cells are looked at */
} GridQuery;

/* A query's number times GRID_MAX_INDICES, plus the index of a character that it found. */
typedef uint32_t GridHit;
typedef ARRAY(GridHit) GridHits;

static inline uint32_t grid_hit_query(GridHit hit) { return hit / GRID_MAX_INDICES; }

/* For each query in turn, lists the characters whose bounds overlap its own, and perhaps others. It
 * stops early once the list is long. Gives how many queries it made: 0 if memory runs out. */
size_t grid_query(const Grid *grid, const GridQuery *queries, size_t count, GridHits *hits);

static inline uint32_t grid_hit_slot(const Grid *grid, GridHit hit) {
    return grid->slots.items[hit % GRID_MAX_INDICES];
}

static inline const Proxy *grid_proxy(const Grid *grid, uint32_t slot) {
    Proxy *proxy = &grid->proxies.items[slot];
    /* No notice is given of a change in whom it collides with. */
    if (grid->state == GRID_LIVE && !proxy->frozen) proxy_set(proxy, proxy->motor);
    return proxy;
}
