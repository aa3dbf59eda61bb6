#include "navigation/tile/erosion.h"

#include "navigation/tile/gaps.h"

#include <stdlib.h>

/* Rise over run. */
#define MAX_SURE_GRADE 0.4

/* From the nearest cell beyond a wall or a ledge to a floor, in cells. */
typedef struct Offset {
    int8_t x, z;
} Offset;

typedef struct Distances {
    Offset *offsets;         /* for each floor; zero if it is further than was asked about */
    ARRAY(uint32_t) reached; /* floors, some more than once */
} Distances;

/* From the floor's centre to the nearest point of that cell, in half cells, squared. */
static int clearance(Offset offset) {
    if (!offset.x && !offset.z) return INT32_MAX;
    int x = offset.x ? 2 * abs(offset.x) - 1 : 0, z = offset.z ? 2 * abs(offset.z) - 1 : 0;
    return x * x + z * z;
}

static bool reach(Distances *distances, uint32_t floor, int x, int z, int limit) {
    Offset offset = {(int8_t)x, (int8_t)z};
    int found = clearance(offset);
    if (found >= limit * limit || found >= clearance(distances->offsets[floor])) return true;
    distances->offsets[floor] = offset;
    return array_push(&distances->reached, floor);
}

typedef enum SideKind { SIDE_WALL, SIDE_LEDGE, SIDE_DOUBT } SideKind;

static unsigned sides_of(const Floor *floor, SideKind kind) {
    return kind == SIDE_WALL ? floor->walls : kind == SIDE_LEDGE ? floor->ledges : floor->doubts;
}

/* Finds the floors that are less than `limit` half cells from one kind of side. */
static bool measure(Distances *distances, const Floors *floors, SideKind kind, int limit) {
    distances->offsets = memory_calloc(floors->count, sizeof(Offset));
    bool done = distances->offsets;
    for (uint32_t i = 1; done && i < floors->count; i++) {
        unsigned sides = sides_of(&floors->items[i], kind);
        if (!sides) continue;
        int direction = __builtin_ctz(sides);
        done = reach(distances, i, -direction_x(direction), -direction_z(direction), limit);
    }
    for (size_t i = 0; done && i < distances->reached.count; i++) {
        uint32_t index = distances->reached.items[i];
        Offset offset = distances->offsets[index];
        for (int direction = 0; done && direction < 4; direction++) {
            uint32_t next = floors->items[index].beside[direction];
            if (next)
                done = reach(distances, next, offset.x + direction_x(direction),
                             offset.z + direction_z(direction), limit);
        }
    }
    return done;
}

/* Whether adding or removing a floor leaves the same ways open, and the same holes: its Yokoi
 * connectivity number is one. */
static bool is_simple(const Floors *floors, const Floor *floor) {
    const Floor *items = floors->items;
    int runs = 0;
    for (int direction = 0; direction < 4; direction++) {
        int turned = direction_next(direction);
        const Floor *one = &items[floor->beside[direction]], *other = &items[floor->beside[turned]];
        uint32_t corner = one->beside[turned];
        runs +=
            one->kept && !(other->kept && corner == other->beside[direction] && items[corner].kept);
    }
    return runs == 1;
}

/* No two floors of one of the four subfields touch, so their order within it does not matter, and
 * two tiles agree about the cells that they share. */
static int subfield(const Floor *floor) { return (floor->x & 1) | (floor->z & 1) << 1; }

/* Removes what it can of the floors that are less than `limit` half cells from an edge. */
static void thin(Floors *floors, const Distances *distances, int limit) {
    for (int field = 0; field < 4; field++) {
        for (size_t i = 0; i < distances->reached.count; i++) {
            uint32_t index = distances->reached.items[i];
            Floor *floor = &floors->items[index];
            if (floor->kept && subfield(floor) == field &&
                clearance(distances->offsets[index]) < limit * limit && is_simple(floors, floor))
                floor->kept = false;
        }
    }
}

static bool is_kept_beside(const Floors *floors, const Floor *floor, int direction) {
    return floors->items[floor->beside[direction]].kept;
}

/* Whether the mesh is under three cells wide here, along either axis. */
static bool is_narrow(const Floors *floors, const Floor *floor) {
    for (int direction = 0; direction < 4; direction++)
        if (!is_kept_beside(floors, floor, direction) &&
            !is_kept_beside(floors, floor, direction_opposite(direction)))
            return true;
    return false;
}

/* A strip of one cell would vanish when its outline is simplified, so it gets one on each side. */
static bool widen(Floors *floors, const Distances *walls, const Distances *ledges) {
    ARRAY(uint32_t) wanted = {0};
    bool done = true;
    for (size_t i = 0; done && i < walls->reached.count + ledges->reached.count; i++) {
        uint32_t index = i < walls->reached.count ? walls->reached.items[i]
                                                  : ledges->reached.items[i - walls->reached.count];
        const Floor *floor = &floors->items[index];
        if (!floor->kept || !is_narrow(floors, floor)) continue;
        for (int direction = 0; done && direction < 4; direction++) {
            uint32_t side = floor->beside[direction];
            done = array_push(&wanted, side) &&
                   array_push(&wanted, floors->items[side].beside[direction_next(direction)]);
        }
    }
    for (int pass = 0; done && pass < 8; pass++) {
        for (size_t i = 0; i < wanted.count; i++) {
            Floor *floor = &floors->items[wanted.items[i]];
            if (wanted.items[i] && subfield(floor) == pass % 4 && is_simple(floors, floor))
                floor->kept = true;
        }
    }
    memory_free(wanted.items);
    return done;
}

static bool close_narrow_gaps(Floors *floors, const CellGrid *grid, const TileGeometry *geometry,
                              Distances *walls) {
    GapTest test = {.grid = grid, .geometry = geometry, .floors = floors};
    for (uint32_t i = 1; i < floors->count; i++) {
        Floor *floor = &floors->items[i];
        if (floor->kept && clearance(walls->offsets[i]) < grid->diameter * grid->diameter)
            floor->kept = gap_admits(&test, floor);
    }
    memory_free(test.walls.items);
    return !test.failed;
}

/* A cell at a time, so that what is left lies along the middle. The last round takes the spurs. */
static void thin_to(Floors *floors, const Distances *distances, int limit) {
    for (int reached = 3; reached <= limit + 2; reached += 2)
        thin(floors, distances, reached < limit ? reached : limit);
}

/* What is left near an edge is a narrow strip. On a slope, a capsule's centre is not above the
 * ground that it touches, so it may not be able to follow that. */
static void mark_sloping_strips(Floors *floors, const CellGrid *grid, const Distances *distances) {
    for (size_t i = 0; i < distances->reached.count; i++) {
        Floor *floor = &floors->items[distances->reached.items[i]];
        if (floor->base > 0 || floor->rise > MAX_SURE_GRADE * grid->cell)
            floor->layers |= NAV_ROUGH;
    }
}

static void distances_free(Distances *distances) {
    memory_free(distances->offsets);
    memory_free(distances->reached.items);
}

bool floors_erode(Floors *floors, const CellGrid *grid, const TileGeometry *geometry) {
    /* In half cells. It is a cell more than the radius, as a polygon covers all of a cell, and cuts
     * corners. */
    int margin = grid->diameter + 2;
    Distances walls = {0}, ledges = {0}, doubts = {0};
    bool done = measure(&walls, floors, SIDE_WALL, margin) &&
                measure(&ledges, floors, SIDE_LEDGE, margin) &&
                measure(&doubts, floors, SIDE_DOUBT, margin);
    if (done) {
        thin_to(floors, &walls, margin);
        done = close_narrow_gaps(floors, grid, geometry, &walls);
        thin(floors, &walls, margin);
        thin_to(floors, &ledges, margin);
        done = done && widen(floors, &walls, &ledges);
        mark_sloping_strips(floors, grid, &walls);
        mark_sloping_strips(floors, grid, &ledges);
        for (size_t i = 0; i < doubts.reached.count; i++)
            floors->items[doubts.reached.items[i]].layers |= NAV_ROUGH;
    }
    distances_free(&walls);
    distances_free(&ledges);
    distances_free(&doubts);
    return done;
}
