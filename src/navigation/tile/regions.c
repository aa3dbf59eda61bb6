#include "navigation/tile/regions.h"

#include <string.h>

/* Recast numbers a tile's corners in 16 bits. Floors that would need more regions are left out. */
#define MAX_REGIONS 8000

#define SEVERAL UINT16_MAX

enum { TOWARD_LOW_X = 0, TOWARD_LOW_Z = 3 };

/* An unbroken line of floors along X, with the same layers. */
typedef struct Run {
    uint16_t region; /* that it touches in the row before: zero for none, or SEVERAL */
    uint32_t steps;  /* to that region */
} Run;

typedef struct Sweep {
    Floors *floors;
    ARRAY(Run) runs; /* of this row, from 1 */
    uint32_t *steps; /* for each region, from all of this row */
} Sweep;

/* Zero inside the tile. Each side has its own, so that outlines have corners where the tile does.
 */
static uint16_t border_region(const CellGrid *grid, const Floor *floor) {
    int last = grid->side - grid->border - 1;
    int side = floor->z < grid->border   ? 1
               : floor->z > last         ? 2
               : floor->x < grid->border ? 3
               : floor->x > last         ? 4
                                         : 0;
    return side ? BORDER_REGION | side : 0;
}

/* Or its run, in this row. Zero unless it could be the same as this floor's. */
static uint16_t region_beside(const Floors *floors, const Floor *floor, int direction) {
    const Floor *other = &floors->items[floor->beside[direction]];
    return other->layers == floor->layers && !(other->region & BORDER_REGION) ? other->region : 0;
}

static bool add_to_run(Sweep *sweep, Floor *floor) {
    floor->region = region_beside(sweep->floors, floor, TOWARD_LOW_X);
    if (!floor->region || !sweep->runs.count) {
        if (!array_push(&sweep->runs, (Run){0})) return false;
        floor->region = (uint16_t)sweep->runs.count;
    }
    Run *run = &sweep->runs.items[floor->region - 1];
    uint16_t before = region_beside(sweep->floors, floor, TOWARD_LOW_Z);
    if (!before) return true;
    run->region = !run->region || run->region == before ? before : SEVERAL;
    run->steps++;
    sweep->steps[before]++;
    return true;
}

/* A run continues a region if each touches only the other. */
static bool add_row(Sweep *sweep, const CellGrid *grid, Floor *first, const Floor *end) {
    Floors *floors = sweep->floors;
    sweep->runs.count = 0;
    memset(sweep->steps, 0, (floors->region_count + 1) * sizeof *sweep->steps);
    for (Floor *floor = first; floor < end; floor++) {
        if (floor->kept) floor->region = border_region(grid, floor);
        if (floor->kept && !floor->region && !add_to_run(sweep, floor)) return false;
    }
    for (size_t i = 0; i < sweep->runs.count; i++) {
        Run *run = &sweep->runs.items[i];
        if (!run->region || run->region == SEVERAL || sweep->steps[run->region] != run->steps)
            run->region = floors->region_count < MAX_REGIONS ? ++floors->region_count : 0;
    }
    for (Floor *floor = first; sweep->runs.count && floor < end; floor++)
        if (floor->region && !(floor->region & BORDER_REGION))
            floor->region = sweep->runs.items[floor->region - 1].region;
    return true;
}

bool floors_find_regions(Floors *floors, const CellGrid *grid) {
    Sweep sweep = {.floors = floors, .steps = memory_alloc((MAX_REGIONS + 1) * sizeof(uint32_t))};
    bool done = sweep.steps;
    for (size_t z = 0, side = (size_t)grid->side; done && z < side; z++)
        done = add_row(&sweep, grid, &floors->items[floors->first[z * side]],
                       &floors->items[floors->first[(z + 1) * side]]);
    memory_free(sweep.runs.items);
    memory_free(sweep.steps);
    return done;
}
