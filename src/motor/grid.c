#include "motor/grid.h"

#include "motor/mover.h"

#include <stdlib.h>
#include <string.h>

#define NOT_FILED UINT32_MAX

/* A cell is this much wider than the widest character. */
#define CELL_ROOM 0.7

static double along(Point p, int axis) { return axis == 0 ? p.x : axis == 1 ? p.y : p.z; }

Occupant occupant_of(const Motor *motor) {
    Occupant occupant = {motor->position, glms_vec3_fill(INFINITY), glms_vec3_fill(-INFINITY),
                         motor, motor->axes};
    for (int i = 0; i < motor->shape.count; i++) {
        Capsule capsule = axes_capsule(&motor->axes, motor->shape.capsules[i]);
        vec3s low = glms_vec3_subs(glms_vec3_minv(capsule.a, capsule.b), capsule.radius);
        vec3s high = glms_vec3_adds(glms_vec3_maxv(capsule.a, capsule.b), capsule.radius);
        occupant.low = glms_vec3_minv(occupant.low, low);
        occupant.high = glms_vec3_maxv(occupant.high, high);
    }
    return occupant;
}

static bool belongs(const Motor *motor, GridState state) {
    return state == GRID_LIVE || motor_collides_with_characters(motor);
}

/* From a sample, as the choice affects only speed and the order of visits. */
static void choose_cells(Grid *grid, const Crowd *crowd) {
    size_t count = crowd->motors.count, stride = count / 64 + 1;
    vec3s spread = glms_vec3_zero();
    float width = 0;
    for (size_t i = 0; i < count; i += stride) {
        const Motor *motor = crowd->motors.items[i], *other = crowd->motors.items[i / 2];
        spread =
            glms_vec3_add(spread, glms_vec3_abs(point_offset(motor->position, other->position)));
        width = glm_max(width, 2 * motor->shape.capsules[0].radius);
    }
    int thinnest = spread.y <= spread.x && spread.y <= spread.z ? 1 : spread.x <= spread.z ? 0 : 2;
    grid->u = thinnest == 0 ? 1 : 0;
    grid->v = thinnest == 2 ? 1 : 2;
    grid->cells_per_metre = 1 / (width + CELL_ROOM);
    for (grid->side = 1; (size_t)grid->side * grid->side < count;) grid->side *= 2;
}

/* Offset so that truncation rounds down anywhere in the world. */
static int64_t cell_along(const Grid *grid, double coordinate) {
    return (int64_t)(coordinate * grid->cells_per_metre + 0x1p33);
}

static uint32_t cell_of(const Grid *grid, Point position) {
    uint32_t mask = grid->side - 1;
    return (uint32_t)(cell_along(grid, along(position, grid->v)) & mask) * grid->side +
           (uint32_t)(cell_along(grid, along(position, grid->u)) & mask);
}

static void file(Grid *grid, Motor *motor, uint32_t slot) {
    Occupant *occupant = &grid->occupants.items[slot];
    *occupant = occupant_of(motor);
    vec3s furthest = glms_vec3_maxv(glms_vec3_negate(occupant->low), occupant->high);
    grid->margin = glm_max(grid->margin, glm_max(furthest.raw[grid->u], furthest.raw[grid->v]));
    if (grid->state == GRID_LIVE) motor->cache.grid = grid, motor->cache.slot = slot;
}

bool grid_build(Grid *grid, const Crowd *crowd, GridState state) {
    size_t count = crowd->motors.count;
    grid->state = GRID_STALE;
    choose_cells(grid, crowd);
    size_t cell_count = (size_t)grid->side * grid->side;
    if (!array_reserve(&grid->occupants, count) || !array_reserve(&grid->cells, count) ||
        !array_reserve(&grid->starts, cell_count + 2))
        return false;
    /* A counting sort. Counts go two places on, so that filling leaves each start in its place. */
    uint32_t *starts = grid->starts.items, *cells = grid->cells.items;
    memset(starts, 0, (cell_count + 2) * sizeof *starts);
    for (size_t i = 0; i < count; i++) {
        const Motor *motor = crowd->motors.items[i];
        cells[i] = belongs(motor, state) ? cell_of(grid, motor->position) : NOT_FILED;
        if (cells[i] != NOT_FILED) starts[cells[i] + 2]++;
    }
    for (size_t i = 2; i < cell_count + 2; i++) starts[i] += starts[i - 1];
    grid->occupants.count = starts[cell_count + 1];
    grid->state = state;
    grid->margin = 0;
    for (size_t i = 0; i < count; i++)
        if (cells[i] != NOT_FILED) file(grid, crowd->motors.items[i], starts[cells[i] + 1]++);
    return true;
}

void grid_free(Grid *grid) {
    free(grid->occupants.items);
    free(grid->starts.items);
    free(grid->cells.items);
}

void grid_note_change(const Motor *motor) {
    Grid *grid = motor->cache.grid;
    if (!grid || grid->state != GRID_LIVE) return;
    Point filed = grid->occupants.items[motor->cache.slot].position;
    float strayed = glms_vec3_norm(point_offset(filed, motor->position));
    grid->margin = glm_max(grid->margin, strayed + motor->derived.extent);
    if (strayed * grid->cells_per_metre > 2) grid->state = GRID_STALE;
}

typedef struct Search {
    const Grid *grid;
    Point origin;
    vec3s low, high;
    void (*visit)(const Occupant *occupant, void *context);
    void *context;
} Search;

static inline bool meets(const Search *search, const Occupant *occupant) {
    vec3s offset = point_offset(search->origin, occupant->position);
    bool apart = false;
    for (int i = 0; i < 3; i++) {
        apart |= offset.raw[i] + occupant->low.raw[i] > search->high.raw[i];
        apart |= offset.raw[i] + occupant->high.raw[i] < search->low.raw[i];
    }
    return !apart;
}

static void visit_cells(const Search *search, uint32_t first, uint32_t end) {
    const Grid *grid = search->grid;
    for (uint32_t i = grid->starts.items[first]; i < grid->starts.items[end]; i++) {
        const Occupant *occupant = &grid->occupants.items[i];
        Occupant now;
        if (grid->state == GRID_LIVE) now = occupant_of(occupant->motor), occupant = &now;
        if (meets(search, occupant)) search->visit(occupant, search->context);
    }
}

typedef struct Span {
    uint32_t first, count;
} Span;

static Span span_of(const Search *search, int axis) {
    const Grid *grid = search->grid;
    float low = search->low.raw[axis] - grid->margin, high = search->high.raw[axis] + grid->margin;
    if (!((high - low) * grid->cells_per_metre + 2 <= grid->side)) return (Span){0, grid->side};
    double origin = along(search->origin, axis);
    int64_t first = cell_along(grid, origin + low), last = cell_along(grid, origin + high);
    return (Span){(uint32_t)(first & (grid->side - 1)), (uint32_t)(last - first + 1)};
}

void grid_visit(const Grid *grid, Point origin, vec3s low, vec3s high,
                void (*visit)(const Occupant *occupant, void *context), void *context) {
    Search search = {grid, origin, low, high, visit, context};
    Span columns = span_of(&search, grid->u), rows = span_of(&search, grid->v);
    uint32_t side = grid->side, end = columns.first + columns.count;
    for (uint32_t i = 0; i < rows.count; i++) {
        uint32_t row = ((rows.first + i) & (side - 1)) * side;
        visit_cells(&search, row + columns.first, row + (end < side ? end : side));
        if (end > side) visit_cells(&search, row, row + end - side);
    }
}
