#include "motor/neighbours/grid.h"

#include "motor/neighbours/grid_query.h"

#include <string.h>

/* A row is this much wider than a character, in metres, so that a walker's query spans two. */
#define ROW_PADDING 1.1

/* The cells are chosen from about this many characters. The choice affects only speed, and the
 * order in which a query finds them. */
#define SAMPLE_SIZE 64

/* Once the overflow holds this many times the square root of the number of characters, scanning it
 * has cost about as much as rebuilding the grid. */
#define OVERFLOW_FACTOR 8

static void choose_cells(Grid *grid, Motor *const *motors, size_t count) {
    vec3s spread = glms_vec3_zero();
    float width = 0;
    for (size_t i = 0; i < count; i += count / SAMPLE_SIZE + 1) {
        vec3s apart = point_offset(motors[i]->position, motors[i / 2]->position);
        spread = glms_vec3_add(spread, glms_vec3_abs(apart));
        width = glm_max(width, 2 * motors[i]->shape.capsules[0].radius);
    }
    int thinnest = spread.y <= spread.x && spread.y <= spread.z ? 1 : spread.x <= spread.z ? 0 : 2;
    grid->u = thinnest == 0 ? 1 : 0;
    grid->v = thinnest == 2 ? 1 : 2;
    grid->origin = motors[0]->position;
    grid->rows_per_metre = 1 / (width + ROW_PADDING);
    for (grid->rows = 1; (size_t)grid->rows * grid->rows < count;) grid->rows *= 2;
    grid->columns = COLUMNS_PER_ROW_WIDTH * grid->rows;
}

static bool reserve_slots(Grid *grid, size_t count) {
    return array_reserve(&grid->proxies, count) && array_reserve(&grid->entries, count);
}

/* With room for a scan to run past the end. */
static bool reserve_indices(Grid *grid, size_t count) {
    bool reserved = array_reserve(&grid->slots, count);
    for (int axis = 0; axis < 3; axis++)
        reserved = reserved && array_reserve(&grid->lows[axis], count + SCAN_WIDTH) &&
                   array_reserve(&grid->highs[axis], count + SCAN_WIDTH);
    return reserved;
}

bool grid_begin(Grid *grid, Motor *const *motors, size_t count) {
    grid->state = GRID_STALE;
    if (count > GRID_MAX_INDICES / 2) return false;
    choose_cells(grid, motors, count);
    if (!reserve_slots(grid, count) || !reserve_indices(grid, count) ||
        !array_reserve(&grid->cell_starts, 2 * cells_per_layer(grid) + 2))
        return false;
    grid->proxies.count = count;
    return true;
}

/* Sets the proxy, and all of the entry but its index. */
static inline void update_slot(Grid *grid, const Motor *motor, uint32_t slot) {
    Proxy *proxy = &grid->proxies.items[slot];
    GridEntry *entry = &grid->entries.items[slot];
    proxy_set(proxy, motor);
    Float4 reach = float4_max(-proxy->bounds.low, proxy->bounds.high);
    entry->bounds = grid_bounds(grid, motor->position, proxy->bounds);
    entry->cell = cell_wrapped(grid, cell_at(grid, motor->position, float4_splat(0)));
    if (proxy->piled) entry->cell += cells_per_layer(grid);
    entry->margin = glm_max(reach[grid->u], reach[grid->v]);
}

void grid_set_proxy(Grid *grid, Motor *motor, uint32_t slot, GridState state) {
    motor->cache.grid = grid;
    motor->cache.slot = slot;
    if (state == GRID_LIVE || motor_collides_with_characters(motor))
        update_slot(grid, motor, slot);
    else
        grid->entries.items[slot] = (GridEntry){.cell = GRID_NONE, .index = GRID_NONE};
}

static inline void store_bounds(Grid *grid, uint32_t index, Aabb bounds) {
    for (int axis = 0; axis < 3; axis++) {
        grid->lows[axis].items[index] = bounds.low[axis];
        grid->highs[axis].items[index] = bounds.high[axis];
    }
}

static inline void store_entry(Grid *grid, uint32_t slot, uint32_t index) {
    GridEntry *entry = &grid->entries.items[slot];
    entry->index = index;
    grid->slots.items[index] = slot;
    store_bounds(grid, index, entry->bounds);
    if (entry->margin > grid->max_margin) grid->max_margin = entry->margin;
}

/* Counts the entries of one layer into `counts`, by cell. Gives whether a later layer has any. */
static bool count_layer(const Grid *grid, uint32_t layer, uint32_t *counts) {
    uint32_t cells = cells_per_layer(grid), first = layer * cells;
    bool more = false;
    memset(counts + first, 0, cells * sizeof *counts);
    for (size_t slot = 0; slot < grid->proxies.count; slot++) {
        uint32_t cell = grid->entries.items[slot].cell;
        if (cell - first < cells)
            counts[cell]++;
        else
            more |= cell != GRID_NONE;
    }
    return more;
}

/* A counting sort. The counts are kept two places on, so that filling the cells moves each start
 * into its own place. */
void grid_finish(Grid *grid, GridState state) {
    const GridEntry *entries = grid->entries.items;
    uint32_t *starts = grid->cell_starts.items, cells = cells_per_layer(grid), total = 0;
    starts[0] = starts[1] = 0;
    grid->has_piles = count_layer(grid, 0, starts + 2);
    if (grid->has_piles) count_layer(grid, 1, starts + 2), cells *= 2;
    for (size_t i = 2; i < cells + 2; i++) starts[i] = total += starts[i];
    grid->slots.count = grid->overflow_start = total;
    grid->max_margin = 0;
    for (uint32_t slot = 0; slot < grid->proxies.count; slot++)
        if (entries[slot].cell != GRID_NONE)
            store_entry(grid, slot, starts[entries[slot].cell + 1]++);
    grid->state = state;
}

void grid_free(Grid *grid) {
    memory_free(grid->proxies.items);
    memory_free(grid->entries.items);
    memory_free(grid->slots.items);
    memory_free(grid->cell_starts.items);
    for (int axis = 0; axis < 3; axis++) {
        memory_free(grid->lows[axis].items);
        memory_free(grid->highs[axis].items);
    }
}

static void add_to_overflow(Grid *grid, uint32_t slot) {
    size_t index = grid->slots.count, overflow = index - grid->overflow_start;
    if (overflow * overflow > index * OVERFLOW_FACTOR * OVERFLOW_FACTOR ||
        !reserve_indices(grid, index + 1))
        grid->state = GRID_STALE;
    else
        store_entry(grid, slot, (uint32_t)grid->slots.count++);
}

void grid_note_arrival(Grid *grid, Motor *motor) {
    size_t slot = grid->proxies.count;
    if (grid->state != GRID_LIVE || !reserve_slots(grid, slot + 1)) {
        grid->state = GRID_STALE;
        return;
    }
    grid->proxies.count++;
    grid_set_proxy(grid, motor, (uint32_t)slot, GRID_LIVE);
    add_to_overflow(grid, (uint32_t)slot);
}

/* NULL unless it is in a live grid, which a copy of a motor is not. */
static Grid *live_grid_of(const Motor *motor) {
    Grid *grid = motor->cache.grid;
    bool live = grid && grid->state == GRID_LIVE;
    return live && grid->proxies.items[motor->cache.slot].motor == motor ? grid : NULL;
}

/* NaN overlaps nothing, not even infinite bounds. */
static void clear_index(Grid *grid, uint32_t index) {
    store_bounds(grid, index, aabb_of_point(float4_splat(NAN)));
}

void grid_note_change(const Motor *motor) {
    Grid *grid = live_grid_of(motor);
    if (!grid) return;
    uint32_t slot = motor->cache.slot;
    const GridEntry *entry = &grid->entries.items[slot];
    uint32_t cell = entry->cell;
    update_slot(grid, motor, slot);
    if (entry->cell == cell || entry->index >= grid->overflow_start) {
        store_entry(grid, slot, entry->index);
    } else {
        clear_index(grid, entry->index);
        add_to_overflow(grid, slot);
    }
}

void grid_note_removal(const Motor *motor) {
    Grid *grid = live_grid_of(motor);
    if (grid) clear_index(grid, grid->entries.items[motor->cache.slot].index);
}
