#include "navigation/tile/cracks.h"

/* The far side of a crack, in a cell: a floor with a ledge that faces back. NULL if there is none.
 */
static const Floor *far_side(const CellGrid *grid, const Floors *floors, const Floor *near,
                             int cell, int direction) {
    for (uint32_t i = floors->first[cell]; i < floors->first[cell + 1]; i++) {
        const Floor *floor = &floors->items[i];
        if (floor->ledges >> direction_opposite(direction) & 1 && !floor->base &&
            fabs(floor->top - near->top) <= grid->profile.step_height)
            return floor;
    }
    return NULL;
}

static bool cover_from(Solids *solids, const CellGrid *grid, const Floors *floors,
                       const Floor *near, int direction, bool *found) {
    int stride = direction_z(direction) * grid->side + direction_x(direction);
    int cell = near->z * grid->side + near->x;
    int room = grid->side - 1 - (direction_x(direction) ? near->x : near->z);
    for (int width = 1; width <= grid->diameter / 2 && width < room; width++) {
        if (solids_obstruct(solids, cell + width * stride, near->top, grid->profile.height)) break;
        const Floor *far = far_side(grid, floors, near, cell + (width + 1) * stride, direction);
        if (!far) continue;
        const Floor *lower = far->top < near->top ? far : near;
        for (int i = 1; i <= width; i++)
            if (!solids_add_cover(solids, cell + i * stride, lower->top, lower->layers))
                return false;
        *found = true;
        break;
    }
    return true;
}

bool cracks_cover(Solids *solids, const CellGrid *grid, const Floors *floors, bool *found) {
    for (const Floor *floor = floors->items; floor < floors->items + floors->count; floor++)
        for (int direction = 1; floor->ledges && direction <= 2; direction++)
            if (floor->ledges >> direction & 1 && !floor->base &&
                !cover_from(solids, grid, floors, floor, direction, found))
                return false;
    return true;
}
