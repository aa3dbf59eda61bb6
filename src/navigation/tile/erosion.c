#include "navigation/tile/erosion.h"

#include "navigation/tile/gaps.h"

#include <stdlib.h>

/* In half cells: how far the mesh keeps from where the capsule would touch a wall. A polygon covers
 * all of a cell, and cuts corners. */
#define WALL_MARGIN 5

/* In cells, along either axis. A narrower strip may close up when its outline is simplified. */
#define MIN_WIDTH 4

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

typedef enum SideKind { SIDE_WALL, SIDE_HIGH_WALL, SIDE_LEDGE, SIDE_DOUBT } SideKind;

static unsigned sides_of(const Floor *floor, SideKind kind) {
    const uint8_t sides[] = {floor->walls, floor->high_walls, floor->ledges, floor->doubts};
    return sides[kind];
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
            if (floor->kept && !floor->is_anchor && subfield(floor) == field &&
                clearance(distances->offsets[index]) < limit * limit && is_simple(floors, floor))
                floor->kept = false;
        }
    }
}

/* How many kept floors follow in a direction, up to MIN_WIDTH. */
static int kept_beyond(const Floors *floors, const Floor *floor, int direction) {
    int count = 0;
    for (; count < MIN_WIDTH; count++) {
        floor = &floors->items[floor->beside[direction]];
        if (!floor->kept) break;
    }
    return count;
}

static bool is_narrow(const Floors *floors, const Floor *floor) {
    for (int direction = 0; direction < 2; direction++) {
        int width = 1 + kept_beyond(floors, floor, direction) +
                    kept_beyond(floors, floor, direction_opposite(direction));
        if (width < MIN_WIDTH) return true;
    }
    return false;
}

/* Gives each narrow strip another cell on each side. */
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

/* A character can balance on a sill that is too narrow to get its centre over, but that is no place
 * to walk. */
static void remove_sills(Floors *floors, const Distances *high_walls, const Distances *ledges) {
    for (size_t i = 0; i < high_walls->reached.count; i++) {
        uint32_t index = high_walls->reached.items[i];
        if (floors->items[index].overhangs &&
            clearance(ledges->offsets[index]) < WALL_MARGIN * WALL_MARGIN)
            floors->items[index].kept = false;
    }
}

static bool close_narrow_gaps(Floors *floors, const CellGrid *grid, const TileGeometry *geometry,
                              const Distances *walls) {
    GapTest test = {.grid = grid, .geometry = geometry, .floors = floors};
    for (uint32_t i = 1; i < floors->count; i++) {
        Floor *floor = &floors->items[i];
        if (floor->kept && clearance(walls->offsets[i]) < WALL_MARGIN * WALL_MARGIN)
            floor->kept = gap_admits(&test, floor);
    }
    memory_free(test.walls.items);
    return !test.failed;
}

/* Whether no floor of the eight round it is further from an edge. */
static bool is_peak(const Floors *floors, const Distances *distances, uint32_t index) {
    int own = clearance(distances->offsets[index]);
    for (int direction = 0; direction < 4; direction++) {
        uint32_t side = floors->items[index].beside[direction];
        uint32_t corner = floors->items[side].beside[direction_next(direction)];
        if ((floors->items[side].kept && clearance(distances->offsets[side]) > own) ||
            (floors->items[corner].kept && clearance(distances->offsets[corner]) > own))
            return false;
    }
    return true;
}

/* Keeps a strip that leads nowhere from being worn away from its end. */
static void set_anchors(Floors *floors, const Distances *distances, bool wanted) {
    for (size_t i = 0; i < distances->reached.count; i++) {
        uint32_t index = distances->reached.items[i];
        floors->items[index].is_anchor = wanted && is_peak(floors, distances, index);
    }
}

/* A cell at a time, so that what is left lies along the middle. The last round takes the spurs. */
static void thin_to(Floors *floors, const Distances *distances, int limit) {
    set_anchors(floors, distances, true);
    for (int reached = 3; reached <= limit + 2; reached += 2)
        thin(floors, distances, reached < limit ? reached : limit);
    set_anchors(floors, distances, false);
}

/* What is left near an edge is a narrow strip. It is doubtful where it goes up a step, or is on a
 * slope with no cell to spare. */
static void doubt_strips(Floors *floors, const CellGrid *grid, const Distances *distances) {
    for (size_t i = 0; i < distances->reached.count; i++) {
        Floor *floor = &floors->items[distances->reached.items[i]];
        bool is_pinched =
            (floor->walls | floor->ledges) && floor->contact > MAX_LEVEL * grid->radius;
        if (floor->kept && (floor->is_steep || is_pinched)) floor->doubts |= 1;
    }
}

static void distances_free(Distances *distances) {
    memory_free(distances->offsets);
    memory_free(distances->reached.items);
}

bool floors_erode(Floors *floors, const CellGrid *grid, const TileGeometry *geometry) {
    /* In half cells. A capsule can stand with its centre most of its radius beyond a ledge. */
    int ledge_margin = 2 * grid->diameter - 1;
    Distances walls = {0}, high_walls = {0}, ledges = {0}, doubts = {0};
    bool done = measure(&walls, floors, SIDE_WALL, WALL_MARGIN) &&
                measure(&high_walls, floors, SIDE_HIGH_WALL, WALL_MARGIN) &&
                measure(&ledges, floors, SIDE_LEDGE, ledge_margin);
    if (done) {
        remove_sills(floors, &high_walls, &ledges);
        thin_to(floors, &walls, WALL_MARGIN);
        done = close_narrow_gaps(floors, grid, geometry, &walls);
        thin_to(floors, &ledges, ledge_margin);
        doubt_strips(floors, grid, &walls);
        doubt_strips(floors, grid, &ledges);
        done = done && widen(floors, &walls, &ledges) &&
               measure(&doubts, floors, SIDE_DOUBT, WALL_MARGIN);
        for (size_t i = 0; i < doubts.reached.count; i++)
            floors->items[doubts.reached.items[i]].layers |= NAV_ROUGH;
    }
    distances_free(&walls);
    distances_free(&high_walls);
    distances_free(&ledges);
    distances_free(&doubts);
    return done;
}
