#include "navigation/tile/floors.h"

#include "motor/move/tolerances.h"
#include "navigation/tile/cracks.h"

/* In cells. The faces in two cells of one slope may seem this far apart in height. */
#define MIN_STEP 0.5f

static float max_step(const CellGrid *grid) {
    return glm_max(grid->profile.step_height + STEP_TOLERANCE, MIN_STEP * (float)grid->cell);
}

static uint32_t trigger_layers(const Solids *solids, size_t cell, double feet, double height) {
    uint32_t layers = 0;
    const CellSpan *spans = solids->spans.items;
    for (uint32_t i = solids->first[PIECE_TRIGGER][cell]; i; i = spans[i].next)
        if (spans[i].top >= feet && spans[i].bottom < feet + height) layers |= spans[i].layers;
    return layers;
}

static void add_floor(Floors *floors, const CellGrid *grid, const Solids *solids, int x, int z,
                      const CellSpan *span, double ceiling) {
    size_t cell = (size_t)z * grid->side + x;
    uint32_t in_cell = floors->count - floors->first[cell];
    /* A one-way floor that is within a step of the one below takes its place. */
    if (in_cell && span->top - floors->items[floors->count - 1].top <= max_step(grid))
        floors->count--;
    else if (in_cell == MAX_FLOORS_IN_CELL)
        return;
    float base = (float)(span->top - span->floor);
    bool is_walkable = base <= max_step(grid);
    floors->items[floors->count++] = (Floor){
        .top = span->top,
        .headroom = (float)(ceiling - span->top),
        .base = is_walkable ? base : INFINITY,
        .rise = is_walkable ? span->floor_rise : 0,
        .base_rise = is_walkable ? span->floor_rise : 0,
        .layers = span->layers | trigger_layers(solids, cell, span->top, grid->profile.height),
        .x = (uint16_t)x,
        .z = (uint16_t)z};
}

static void add_cell(Floors *floors, const CellGrid *grid, const Solids *solids, int x, int z) {
    size_t cell = (size_t)z * grid->side + x;
    const CellSpan *spans = solids->spans.items;
    uint32_t one_way = solids->first[PIECE_ONE_WAY][cell];
    floors->first[cell] = floors->count;
    double ground = -INFINITY;
    for (uint32_t above = solids->first[PIECE_SOLID][cell];; above = spans[above].next) {
        double ceiling = above ? spans[above].bottom : INFINITY;
        for (; one_way && spans[one_way].top + grid->profile.height <= ceiling;
             one_way = spans[one_way].next)
            if (spans[one_way].top > ground)
                add_floor(floors, grid, solids, x, z, &spans[one_way], ceiling);
        if (!above) return;
        ground = spans[above].top;
        uint32_t next = spans[above].next;
        add_floor(floors, grid, solids, x, z, &spans[above], next ? spans[next].bottom : INFINITY);
    }
}

/* -1 beyond the grid. */
static int cell_beside(const CellGrid *grid, const Floor *floor, int direction) {
    int x = floor->x + direction_x(direction), z = floor->z + direction_z(direction);
    return x < 0 || z < 0 || x >= grid->side || z >= grid->side ? -1 : z * grid->side + x;
}

static bool has_headroom_between(const CellGrid *grid, const Floor *a, const Floor *b) {
    float up = (float)(b->top - a->top);
    return glm_min(a->headroom, b->headroom + up) - glm_max(up, 0) >= grid->profile.height;
}

typedef struct Riser {
    uint32_t floor;
    float base, base_rise;
} Riser;

/* Measures a steep face from the highest ground beside it that is not above it. */
static void find_base(const Floors *floors, const CellGrid *grid, Riser *riser) {
    const Floor *steep = &floors->items[riser->floor];
    for (int direction = 0; direction < 4; direction++) {
        int cell = cell_beside(grid, steep, direction);
        if (cell < 0) continue;
        for (uint32_t i = floors->first[cell]; i < floors->first[cell + 1]; i++) {
            const Floor *other = &floors->items[i];
            float above = (float)(steep->top - other->top) + other->base;
            if (above >= -STEP_TOLERANCE && above <= max_step(grid) && above < riser->base)
                *riser = (Riser){riser->floor, glm_max(above, 0), other->base_rise};
        }
    }
}

/* A steep face is walked up as the riser of a step, as far as a step's height above the ground. */
static bool find_risers(Floors *floors, const CellGrid *grid) {
    ARRAY(Riser) steep = {0};
    bool done = true;
    for (uint32_t i = 1; done && i < floors->count; i++)
        if (floors->items[i].base == INFINITY) done = array_push(&steep, (Riser){i, INFINITY, 0});
    for (int round = 0; done && round < grid->diameter / 2; round++) {
        for (size_t i = 0; i < steep.count; i++)
            if (steep.items[i].base == INFINITY) find_base(floors, grid, &steep.items[i]);
        for (size_t i = 0; i < steep.count; i++) {
            floors->items[steep.items[i].floor].base = steep.items[i].base;
            floors->items[steep.items[i].floor].base_rise = steep.items[i].base_rise;
        }
    }
    memory_free(steep.items);
    return done;
}

static bool can_step(const CellGrid *grid, const Floor *a, const Floor *b) {
    float up = (float)(b->top - a->top), step = max_step(grid);
    return up - b->rise + a->base <= step && -up - a->rise + b->base <= step &&
           has_headroom_between(grid, a, b);
}

/* Joins a floor to the one in the next cell that is most level with it, unless that has a better.
 */
static void connect(Floors *floors, const CellGrid *grid, uint32_t index, int direction) {
    Floor *items = floors->items, *floor = &items[index];
    int cell = cell_beside(grid, floor, direction), back = direction_opposite(direction);
    if (cell < 0) return;
    for (uint32_t i = floors->first[cell]; i < floors->first[cell + 1]; i++) {
        Floor *other = &items[i];
        if (!can_step(grid, floor, other)) continue;
        double apart = fabs(other->top - floor->top);
        uint32_t mine = floor->beside[direction], theirs = other->beside[back];
        if ((mine && fabs(items[mine].top - floor->top) <= apart) ||
            (theirs && fabs(items[theirs].top - other->top) <= apart))
            continue;
        items[mine].beside[back] = items[theirs].beside[direction] = 0;
        floor->beside[direction] = i;
        other->beside[back] = index;
    }
}

/* On a slope, a capsule touches the ground up to about its radius away from where the cells say,
 * and so a step may be higher than it seems. */
static bool is_doubtful(const CellGrid *grid, const Floor *from, const Floor *to) {
    float up = (float)(to->top - from->top) + from->base, cell = (float)grid->cell;
    float min_y = grid->profile.min_floor_y;
    bool is_step = up * up * min_y * min_y > cell * cell * (1 - min_y * min_y);
    float error = (from->base_rise + to->rise) * grid->profile.radius / cell;
    return is_step && up - to->rise + error > max_step(grid);
}

static void classify_sides(const Floors *floors, Floor *floor, const CellGrid *grid,
                           const Solids *solids) {
    floor->kept = floor->base < INFINITY;
    for (int direction = 0; floor->kept && direction < 4; direction++) {
        uint32_t beside = floor->beside[direction];
        if (beside && is_doubtful(grid, floor, &floors->items[beside]))
            floor->doubts |= 1 << direction;
        int cell = beside ? -1 : cell_beside(grid, floor, direction);
        if (cell < 0) continue;
        if (solids_obstruct(solids, cell, floor->top, grid->profile.height))
            floor->walls |= 1 << direction;
        else
            floor->ledges |= 1 << direction;
    }
}

static bool find(Floors *floors, const CellGrid *grid, const Solids *solids) {
    size_t cells = (size_t)grid->side * grid->side;
    floors->items = memory_alloc(solids->spans.count * sizeof(Floor));
    floors->first = memory_alloc((cells + 1) * sizeof(uint32_t));
    if (!floors->items || !floors->first) return false;
    floors->items[floors->count++] = (Floor){0};
    for (int z = 0; z < grid->side; z++)
        for (int x = 0; x < grid->side; x++) add_cell(floors, grid, solids, x, z);
    floors->first[cells] = floors->count;
    if (!find_risers(floors, grid)) return false;
    for (uint32_t i = 1; i < floors->count; i++) {
        connect(floors, grid, i, 1);
        connect(floors, grid, i, 2);
    }
    for (uint32_t i = 1; i < floors->count; i++)
        classify_sides(floors, &floors->items[i], grid, solids);
    return true;
}

bool floors_find(Floors *floors, const CellGrid *grid, Solids *solids) {
    bool has_cracks = false;
    if (!find(floors, grid, solids) || !cracks_cover(solids, grid, floors, &has_cracks))
        return false;
    if (!has_cracks) return true;
    floors_free(floors);
    *floors = (Floors){0};
    return find(floors, grid, solids);
}

void floors_free(Floors *floors) {
    memory_free(floors->items);
    memory_free(floors->first);
}
