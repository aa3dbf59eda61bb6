/* The layout of the grid of characters, which building it and searching it must agree on.
 *
 * The cells lie in rows on the two world axes along which the crowd is most spread. They wrap
 * around, so the grid is the size of the crowd rather than of the world. */
#pragma once

#include "base/array.h"
#include "motor/neighbours/proxy.h"

typedef enum GridState {
    GRID_STALE,
    GRID_FROZEN, /* the characters that collide, as they stood before this tick's moves */
    GRID_LIVE,   /* all characters, as they stand now */
} GridState;

/* In place of a cell or a rank. */
#define NOT_FILED UINT32_MAX

typedef struct Filing {
    Extent extent; /* from the grid's origin, rounded outward */
    uint32_t cell, rank;
    float margin; /* how far it reaches from its position, along the rows or across them */
} Filing;

/* A character has a slot, which starts as its index in the crowd, and a rank in the order of cells.
 * One that arrives or changes its cell between ticks is a stray: it takes a new rank, after those
 * of all the cells. */
typedef struct Grid {
    GridState state;
    ARRAY(Proxy) proxies;           /* by slot */
    ARRAY(Filing) filings;          /* by slot */
    ARRAY(uint32_t) slots;          /* by rank */
    ARRAY(float) lows[3], highs[3]; /* the filings' extents, by axis and rank */
    ARRAY(uint32_t) starts;         /* each cell's first rank, and then that of the strays */
    Point origin;
    int u, v;               /* the axes along the rows and across them */
    uint32_t columns, rows; /* powers of two */
    double rows_per_metre;
    float margin; /* no filing's is more */
} Grid;

#define COLUMNS_PER_ROW_WIDTH 2

/* Ranks are tested this many at a time, which is as many as a search most often has in a row. */
#define SCANNED (2 * QUAD_LANES)

/* An extent that is given from `origin`, from the grid's origin instead. It is rounded outward. */
static inline Extent placed_extent(const Grid *grid, Point origin, Extent extent) {
    vec3s at = point_offset(grid->origin, origin);
    float rounding = 3e-7f * (fabsf(at.x) + fabsf(at.y) + fabsf(at.z));
    return extent_grown(extent_moved(extent, quad_of(at)), quad_fill(rounding));
}

/* Before wrapping. */
typedef struct Cell {
    uint64_t column, row;
} Cell;

static inline Cell cell_at(const Grid *grid, Point origin, Quad offset) {
    const double at[3] = {origin.x + offset[0], origin.y + offset[1], origin.z + offset[2]};
    double scale = grid->rows_per_metre, positive = 0x1p36; /* so that truncation rounds down */
    return (Cell){(uint64_t)(int64_t)(at[grid->u] * (COLUMNS_PER_ROW_WIDTH * scale) + positive),
                  (uint64_t)(int64_t)(at[grid->v] * scale + positive)};
}

static inline uint32_t cell_count(const Grid *grid) { return grid->columns * grid->rows; }

/* Each row runs on into the next, and the last into the first. */
static inline uint32_t wrapped(const Grid *grid, Cell cell) {
    return (uint32_t)(cell.row * grid->columns + cell.column) & (cell_count(grid) - 1);
}

static inline uint32_t first_stray(const Grid *grid) {
    return grid->starts.items[cell_count(grid)];
}
