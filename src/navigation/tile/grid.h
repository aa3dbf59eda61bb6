/* The cells in which a tile is built. They have the same places in every tile, and a tile has a
 * border of its neighbours' cells, so that both see a wall that is near their common side. */
#pragma once

#include "collision/tree/body_tree.h"
#include "navigation/tile/profile.h"

#define TILE_CELLS 128

typedef struct CellGrid {
    NavProfile profile;
    float radius; /* the character's, with its skin */
    double cell;  /* metres */
    int diameter; /* the character's, in cells; it is odd */
    int border;   /* cells */
    int side;     /* cells, with both borders */
} CellGrid;

CellGrid cell_grid(const NavProfile *profile);

/* A tile's column in the world, with its border. */
Bounds cell_grid_bounds(const CellGrid *grid, int32_t x, int32_t z);

/* Directions between cells, and a tile's sides, numbered as Recast does: -X, +Z, +X, -Z. */
static inline int direction_x(int direction) { return direction & 1 ? 0 : direction - 1; }
static inline int direction_z(int direction) { return direction & 1 ? 2 - direction : 0; }
static inline int direction_next(int direction) { return (direction + 1) & 3; }
static inline int direction_opposite(int direction) { return direction ^ 2; }
