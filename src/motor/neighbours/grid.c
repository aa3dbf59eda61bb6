/* Builds a grid, and keeps it up to date. */
#include "motor/neighbours/grid.h"

#include "motor/neighbours/grid_search.h"

#include <string.h>

/* A row is this much wider than a character, in metres, so that a walker's search spans two. */
#define ROW_ROOM 1.1

/* From a sample, as the choice affects only speed and the order of ranks. */
static void choose_cells(Grid *grid, Motor *const *motors, size_t count) {
    vec3s spread = glms_vec3_zero();
    float width = 0;
    for (size_t i = 0; i < count; i += count / 64 + 1) {
        vec3s apart = point_offset(motors[i]->position, motors[i / 2]->position);
        spread = glms_vec3_add(spread, glms_vec3_abs(apart));
        width = glm_max(width, 2 * motors[i]->shape.capsules[0].radius);
    }
    int thinnest = spread.y <= spread.x && spread.y <= spread.z ? 1 : spread.x <= spread.z ? 0 : 2;
    grid->u = thinnest == 0 ? 1 : 0;
    grid->v = thinnest == 2 ? 1 : 2;
    grid->origin = motors[0]->position;
    grid->rows_per_metre = 1 / (width + ROW_ROOM);
    for (grid->rows = 1; (size_t)grid->rows * grid->rows < count;) grid->rows *= 2;
    grid->columns = COLUMNS_PER_ROW_WIDTH * grid->rows;
}

static bool reserve_slots(Grid *grid, size_t count) {
    return array_reserve(&grid->proxies, count) && array_reserve(&grid->filings, count);
}

/* With room for a scan to run past the end. */
static bool reserve_ranks(Grid *grid, size_t count) {
    bool reserved = array_reserve(&grid->slots, count);
    for (int axis = 0; axis < 3; axis++)
        reserved = reserved && array_reserve(&grid->lows[axis], count + SCANNED) &&
                   array_reserve(&grid->highs[axis], count + SCANNED);
    return reserved;
}

bool grid_begin(Grid *grid, Motor *const *motors, size_t count) {
    grid->state = GRID_STALE;
    if (count > FIND_RANKS / 2) return false;
    choose_cells(grid, motors, count);
    if (!reserve_slots(grid, count) || !reserve_ranks(grid, count) ||
        !array_reserve(&grid->starts, cell_count(grid) + 2))
        return false;
    grid->proxies.count = count;
    return true;
}

/* All but the rank. */
static inline void describe(Grid *grid, const Motor *motor, uint32_t slot) {
    Proxy *proxy = &grid->proxies.items[slot];
    Filing *filing = &grid->filings.items[slot];
    proxy_set(proxy, motor);
    Quad reach = quad_max(-proxy->extent.low, proxy->extent.high);
    filing->extent = placed_extent(grid, motor->position, proxy->extent);
    filing->cell = wrapped(grid, cell_at(grid, motor->position, quad_fill(0)));
    filing->margin = glm_max(reach[grid->u], reach[grid->v]);
}

void grid_enter(Grid *grid, Motor *motor, uint32_t slot, GridState state) {
    motor->cache.grid = grid;
    motor->cache.slot = slot;
    if (state == GRID_LIVE || motor_collides_with_characters(motor))
        describe(grid, motor, slot);
    else
        grid->filings.items[slot] = (Filing){.cell = NOT_FILED, .rank = NOT_FILED};
}

static inline void set_extent(Grid *grid, uint32_t rank, Extent extent) {
    for (int axis = 0; axis < 3; axis++) {
        grid->lows[axis].items[rank] = extent.low[axis];
        grid->highs[axis].items[rank] = extent.high[axis];
    }
}

static inline void file(Grid *grid, uint32_t slot, uint32_t rank) {
    Filing *filing = &grid->filings.items[slot];
    filing->rank = rank;
    grid->slots.items[rank] = slot;
    set_extent(grid, rank, filing->extent);
    if (filing->margin > grid->margin) grid->margin = filing->margin;
}

void grid_finish(Grid *grid, GridState state) {
    const Filing *filings = grid->filings.items;
    uint32_t *starts = grid->starts.items, cells = cell_count(grid), total = 0;
    size_t count = grid->proxies.count;
    /* A counting sort. Counts go two places on, so that filling leaves each start in its place. */
    memset(starts, 0, (cells + 2) * sizeof *starts);
    for (size_t i = 0; i < count; i++)
        if (filings[i].cell != NOT_FILED) starts[filings[i].cell + 2]++;
    for (size_t i = 2; i < cells + 2; i++) starts[i] = total += starts[i];
    grid->slots.count = total;
    grid->margin = 0;
    for (uint32_t i = 0; i < count; i++)
        if (filings[i].cell != NOT_FILED) file(grid, i, starts[filings[i].cell + 1]++);
    grid->state = state;
}

void grid_free(Grid *grid) {
    memory_free(grid->proxies.items);
    memory_free(grid->filings.items);
    memory_free(grid->slots.items);
    memory_free(grid->starts.items);
    for (int axis = 0; axis < 3; axis++) {
        memory_free(grid->lows[axis].items);
        memory_free(grid->highs[axis].items);
    }
}

/* Every search tests every stray, and at about this many that costs as much as sorting afresh. */
static void add_stray(Grid *grid, uint32_t slot) {
    size_t rank = grid->slots.count, strays = rank - first_stray(grid);
    if (strays * strays > 64 * rank || !reserve_ranks(grid, rank + 1))
        grid->state = GRID_STALE;
    else
        file(grid, slot, (uint32_t)grid->slots.count++);
}

void grid_note_arrival(Grid *grid, Motor *motor) {
    size_t slot = grid->proxies.count;
    if (grid->state != GRID_LIVE || !reserve_slots(grid, slot + 1)) {
        grid->state = GRID_STALE;
        return;
    }
    grid->proxies.count++;
    grid_enter(grid, motor, (uint32_t)slot, GRID_LIVE);
    add_stray(grid, (uint32_t)slot);
}

/* NULL unless it is in a live grid, which a copy of a motor is not. */
static Grid *live_grid_of(const Motor *motor) {
    Grid *grid = motor->cache.grid;
    bool live = grid && grid->state == GRID_LIVE;
    return live && grid->proxies.items[motor->cache.slot].motor == motor ? grid : NULL;
}

/* NaN meets nothing, not even an endless extent. */
static void vacate(Grid *grid, uint32_t rank) { set_extent(grid, rank, extent_at(quad_fill(NAN))); }

void grid_note_change(const Motor *motor) {
    Grid *grid = live_grid_of(motor);
    if (!grid) return;
    uint32_t slot = motor->cache.slot;
    const Filing *filing = &grid->filings.items[slot];
    uint32_t cell = filing->cell;
    describe(grid, motor, slot);
    if (filing->cell == cell || filing->rank >= first_stray(grid)) {
        file(grid, slot, filing->rank);
    } else {
        vacate(grid, filing->rank);
        add_stray(grid, slot);
    }
}

void grid_note_removal(const Motor *motor) {
    Grid *grid = live_grid_of(motor);
    if (grid) vacate(grid, grid->filings.items[motor->cache.slot].rank);
}
