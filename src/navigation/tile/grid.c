#include "navigation/tile/grid.h"

#include "motor/move/tolerances.h"

/* Finer cells would follow the ground more closely, but the time to build grows as their square. */
#define MIN_DIAMETER 7

/* A large character gets more cells, up to a limit, so that the treads of stairs stay apart. */
#define MAX_DIAMETER 25
#define WANTED_CELL 0.15
#define MIN_CELL 0.02

/* Erosion looks this many cells further than the character is wide. */
#define BORDER_MARGIN 2

CellGrid cell_grid(const NavProfile *profile) {
    double width = 2 * (profile->radius + 2.0 * SKIN);
    int diameter = MIN_DIAMETER;
    while (diameter < MAX_DIAMETER && width / diameter > WANTED_CELL) diameter += 2;
    int border = diameter + BORDER_MARGIN;
    return (CellGrid){*profile, profile->radius + SKIN, fmax(width / diameter, MIN_CELL), diameter,
                      border,   TILE_CELLS + 2 * border};
}

Bounds cell_grid_bounds(const CellGrid *grid, int32_t x, int32_t z) {
    double first_x = (double)x * TILE_CELLS - grid->border;
    double first_z = (double)z * TILE_CELLS - grid->border;
    return (Bounds){
        {first_x * grid->cell, -INFINITY, first_z * grid->cell},
        {(first_x + grid->side) * grid->cell, INFINITY, (first_z + grid->side) * grid->cell}};
}
