#include "navigation/tile/floors.h"

#include "motor/move/tolerances.h"

/* In metres: a contact that is this near to a walkable face's is on the edge of that face. */
#define SAME_CONTACT 1e-3

/* In cells. Where a step is within this of the limit, and is on a slope or has a slanting riser,
 * the motor's answer depends on the exact place and heading. */
#define STEP_DOUBT 1.0f

static float max_step(const CellGrid *grid) { return grid->profile.step_height + STEP_TOLERANCE; }

/* From one cell to the next, on the steepest ground that can be walked. */
static float max_rise(const CellGrid *grid) {
    float min_y = grid->profile.min_floor_y;
    return (float)grid->cell * sqrtf(1 - min_y * min_y) / min_y + STEP_TOLERANCE;
}

static uint32_t trigger_layers(const Solids *solids, size_t cell, double feet) {
    uint32_t layers = 0;
    const CellSpan *spans = solids->spans.items;
    for (uint32_t i = solids->first[PIECE_TRIGGER][cell]; i; i = spans[i].next)
        if (spans[i].top >= feet && spans[i].bottom <= feet) layers |= spans[i].layers;
    return layers;
}

static void add_floor(Floors *floors, const CellGrid *grid, const Solids *solids, int x, int z,
                      const CellSpan *span, double ceiling) {
    size_t cell = (size_t)z * grid->side + x;
    uint32_t in_cell = floors->count - floors->first[cell];
    /* A one-way floor that is within a step of the one below takes its place. */
    if (in_cell &&
        span->top + span->contact - floors->items[floors->count - 1].top <= max_step(grid))
        floors->count--;
    else if (in_cell == MAX_FLOORS_IN_CELL)
        return;
    bool is_steep = !contact_is_floor(grid, span->contact);
    floors->items[floors->count++] = (Floor){
        .top = span->top,
        .headroom = (float)(ceiling - span->top),
        .contact = span->contact,
        .base = is_steep ? -INFINITY : span->contact,
        .tread = is_steep && span->top - span->tread > SAME_CONTACT ? INFINITY : span->contact,
        .layers = span->layers | trigger_layers(solids, cell, span->top),
        .x = (uint16_t)x,
        .z = (uint16_t)z,
        .is_steep = is_steep,
        .overhangs = !span->on_face && span->contact > MAX_LEVEL * grid->radius};
}

static void add_cell(Floors *floors, const CellGrid *grid, const Solids *solids, int x, int z) {
    size_t cell = (size_t)z * grid->side + x;
    const CellSpan *spans = solids->spans.items;
    uint32_t one_way = solids->first[PIECE_ONE_WAY][cell];
    floors->first[cell] = floors->count;
    double ground = -INFINITY;
    for (uint32_t above = solids->first[PIECE_SOLID][cell];; above = spans[above].next) {
        double ceiling = above ? spans[above].bottom : INFINITY;
        for (; one_way && spans[one_way].top <= ceiling; one_way = spans[one_way].next)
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

/* `up` is from the first to the second. */
static bool has_headroom_between(const Floor *a, const Floor *b, float up) {
    return up <= a->headroom && -up <= b->headroom;
}

typedef struct Riser {
    uint32_t floor;
    float base, tread;
} Riser;

/* Takes the highest base from the floors below it, and the lowest tread from those above. */
static bool follow_neighbours(const Floors *floors, const CellGrid *grid, Riser *riser) {
    const Floor *steep = &floors->items[riser->floor];
    float step = max_step(grid);
    for (int direction = 0; direction < 4; direction++) {
        int cell = cell_beside(grid, steep, direction);
        if (cell < 0) continue;
        for (uint32_t i = floors->first[cell]; i < floors->first[cell + 1]; i++) {
            const Floor *other = &floors->items[i];
            float up = (float)(other->top - steep->top);
            if (up == 0 || !has_headroom_between(steep, other, up)) continue;
            if (up < 0 && steep->contact - (up + other->base) <= step)
                riser->base = glm_max(riser->base, up + other->base);
            if (up > 0 && up + other->tread - steep->contact <= step)
                riser->tread = glm_min(riser->tread, up + other->tread);
        }
    }
    return riser->base != steep->base || riser->tread != steep->tread;
}

/* Finds the steps that steep floors are part of. Each round looks one cell further. */
static bool find_risers(Floors *floors, const CellGrid *grid) {
    ARRAY(Riser) steep = {0};
    bool done = true, changed = true;
    for (uint32_t i = 1; done && i < floors->count; i++) {
        const Floor *floor = &floors->items[i];
        if (floor->is_steep) done = array_push(&steep, (Riser){i, floor->base, floor->tread});
    }
    for (int round = 0; done && changed && round < grid->diameter; round++) {
        changed = false;
        for (size_t i = 0; i < steep.count; i++)
            changed |= follow_neighbours(floors, grid, &steep.items[i]);
        for (const Riser *riser = steep.items; riser && riser < steep.items + steep.count;
             riser++) {
            floors->items[riser->floor].base = riser->base;
            floors->items[riser->floor].tread = riser->tread;
        }
    }
    memory_free(steep.items);
    return done;
}

static bool is_step(const CellGrid *grid, const Floor *floor) {
    return floor->tread - floor->base <= max_step(grid);
}

/* The height of the step between two floors, which is zero if it is only a slope. */
static float step_between(const Floor *a, const Floor *b, float rise) {
    const Floor *low = a->top < b->top ? a : b, *high = a->top < b->top ? b : a;
    float up = (float)(high->top - low->top);
    if (!high->is_steep && !low->is_steep && up <= rise) return 0;
    /* From a tread's edge onto the tread. */
    if (!high->is_steep && low->tread == low->contact && up + high->contact - low->contact <= rise)
        return low->contact - low->base;
    return up + high->tread - low->base;
}

static bool can_step(const CellGrid *grid, const Floor *a, const Floor *b, float rise) {
    return a->kept && b->kept && step_between(a, b, rise) <= max_step(grid) &&
           has_headroom_between(a, b, (float)(b->top - a->top));
}

/* Joins a floor to the one in the next cell that is most level with it, unless that has a better.
 */
static void connect(Floors *floors, const CellGrid *grid, uint32_t index, int direction,
                    float rise) {
    Floor *items = floors->items, *floor = &items[index];
    int cell = cell_beside(grid, floor, direction), back = direction_opposite(direction);
    if (cell < 0) return;
    for (uint32_t i = floors->first[cell]; i < floors->first[cell + 1]; i++) {
        Floor *other = &items[i];
        if (!can_step(grid, floor, other, rise)) continue;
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

/* How far feet would have to rise to clear what is in their way in a cell. Zero if nothing is. */
static double obstruction(const Solids *solids, int cell, double feet) {
    const CellSpan *spans = solids->spans.items;
    for (uint32_t i = solids->first[PIECE_SOLID][cell]; i; i = spans[i].next)
        if (spans[i].top > feet + STEP_TOLERANCE)
            return spans[i].bottom < feet ? spans[i].top - feet : 0;
    return 0;
}

/* A step between level floors is judged exactly. */
static bool is_doubtful(const CellGrid *grid, const Floor *a, const Floor *b, float rise) {
    float step = step_between(a, b, rise);
    if (step < max_step(grid) - STEP_DOUBT * (float)grid->cell) return false;
    const Floor *low = a->top < b->top ? a : b, *high = a->top < b->top ? b : a;
    return high->tread != high->contact ||
           (!low->is_steep && low->contact > MAX_LEVEL * grid->radius);
}

static void classify_sides(const Floors *floors, Floor *floor, const CellGrid *grid,
                           const Solids *solids, float rise) {
    for (int direction = 0; direction < 4; direction++) {
        uint32_t beside = floor->beside[direction];
        if (beside && floors->items[beside].top > floor->top &&
            is_doubtful(grid, floor, &floors->items[beside], rise))
            floor->doubts |= 1 << direction;
        int cell = beside ? -1 : cell_beside(grid, floor, direction);
        if (cell < 0) continue;
        double height = obstruction(solids, cell, floor->top);
        if (height > grid->profile.height) floor->high_walls |= 1 << direction;
        if (height > 0)
            floor->walls |= 1 << direction;
        else
            floor->ledges |= 1 << direction;
    }
}

bool floors_find(Floors *floors, const CellGrid *grid, const Solids *solids) {
    size_t cells = (size_t)grid->side * grid->side;
    Floor *items = floors->items = memory_alloc(solids->spans.count * sizeof(Floor));
    floors->first = memory_alloc((cells + 1) * sizeof(uint32_t));
    if (!items || !floors->first) return false;
    items[floors->count++] = (Floor){0};
    for (int z = 0; z < grid->side; z++)
        for (int x = 0; x < grid->side; x++) add_cell(floors, grid, solids, x, z);
    floors->first[cells] = floors->count;
    if (!find_risers(floors, grid)) return false;
    float rise = max_rise(grid);
    for (uint32_t i = 1; i < floors->count; i++) items[i].kept = is_step(grid, &items[i]);
    for (uint32_t i = 1; i < floors->count; i++) {
        connect(floors, grid, i, 1, rise);
        connect(floors, grid, i, 2, rise);
    }
    for (uint32_t i = 1; i < floors->count; i++)
        if (items[i].kept) classify_sides(floors, &items[i], grid, solids, rise);
    return true;
}

void floors_free(Floors *floors) {
    memory_free(floors->items);
    memory_free(floors->first);
}
