/* What building a grid and searching it must agree on. */
#pragma once

#include "motor/grid.h"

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
