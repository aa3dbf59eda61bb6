/* The broad phase for characters: a uniform grid, stored as one array that is sorted by cell.
 *
 * The cells lie in rows on the two world axes along which the crowd is most spread. They wrap
 * around, so the grid is the size of the crowd rather than of the world. Piled characters are in a
 * second layer of cells, so that they can query the first without visiting each other. */
#pragma once

#include "base/array.h"
#include "motor/neighbours/proxy.h"

typedef enum GridState {
    GRID_STALE,
    GRID_FROZEN, /* the characters that collide, as they stood before this tick's moves */
    GRID_LIVE,   /* all characters, as they stand now */
} GridState;

/* In place of a cell or an index. */
#define GRID_NONE UINT32_MAX

/* Where a proxy is in the grid. */
typedef struct GridEntry {
    Aabb bounds;    /* from the grid's origin, rounded outward */
    uint32_t cell;  /* that its position is in, counting on through the second layer */
    uint32_t index; /* in the sorted arrays */
    float margin;   /* how far its bounds reach from its position, along the rows or across them */
} GridEntry;

/* Each character has a slot, which it keeps until the grid is rebuilt, and an index in the order of
 * cells. One that is added or changes its cell between ticks takes a new index in the overflow,
 * which follows the last cell, and which every query scans. */
typedef struct Grid {
    GridState state;
    ARRAY(Proxy) proxies;           /* by slot */
    ARRAY(GridEntry) entries;       /* by slot */
    ARRAY(uint32_t) slots;          /* by index */
    ARRAY(float) lows[3], highs[3]; /* the entries' bounds, by axis and index */
    ARRAY(uint32_t) cell_starts;    /* each cell's first index, and then the overflow's */
    uint32_t overflow_start;
    Point origin;
    int u, v;               /* the axes along the rows and across them */
    uint32_t columns, rows; /* powers of two */
    bool has_piles;         /* and so a second layer */
    double rows_per_metre;
    float max_margin;
} Grid;

/* A query scans each row as one run of indices, so narrow cells trim that run at no cost. */
#define COLUMNS_PER_ROW_WIDTH 2

/* Bounds are tested this many at a time, which is as many as a query most often has in a row. */
#define SCAN_WIDTH (2 * FLOAT4_LANES)

/* Above the relative error of the float subtraction and addition in grid_bounds. */
#define BOUNDS_ROUNDING 3e-7f

/* Bounds that are given from `origin`, from the grid's origin instead. They are rounded outward. */
static inline Aabb grid_bounds(const Grid *grid, Point origin, Aabb bounds) {
    vec3s at = point_offset(grid->origin, origin);
    float rounding = BOUNDS_ROUNDING * (fabsf(at.x) + fabsf(at.y) + fabsf(at.z));
    return aabb_expanded(aabb_translated(bounds, float4_of(at)), float4_splat(rounding));
}

/* Before wrapping. */
typedef struct Cell {
    uint64_t column, row;
} Cell;

static inline Cell cell_at(const Grid *grid, Point origin, Float4 offset) {
    const double at[3] = {origin.x + offset[0], origin.y + offset[1], origin.z + offset[2]};
    double scale = grid->rows_per_metre, positive = 0x1p36; /* so that truncation rounds down */
    return (Cell){(uint64_t)(int64_t)(at[grid->u] * (COLUMNS_PER_ROW_WIDTH * scale) + positive),
                  (uint64_t)(int64_t)(at[grid->v] * scale + positive)};
}

static inline uint32_t cells_per_layer(const Grid *grid) { return grid->columns * grid->rows; }

/* Each row runs on into the next, and the last into the first. */
static inline uint32_t cell_wrapped(const Grid *grid, Cell cell) {
    return (uint32_t)(cell.row * grid->columns + cell.column) & (cells_per_layer(grid) - 1);
}
