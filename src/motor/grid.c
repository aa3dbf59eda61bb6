#include "motor/grid.h"

#include "motor/mover.h"

#include <stdlib.h>
#include <string.h>

#define NOT_FILED UINT32_MAX

/* A cell is this much wider than the widest character. */
#define CELL_ROOM 0.7

static double along(Point p, int axis) { return axis == 0 ? p.x : axis == 1 ? p.y : p.z; }

void occupant_set(Occupant *occupant, const Motor *motor) {
    occupant->position = motor->position;
    occupant->motor = motor;
    occupant->id = motor->id;
    occupant->ignored = motor->ignored_character;
    occupant->mount = motor->attached_character;
    occupant->collides = motor_collides_with_characters(motor);
    occupant->count = motor->shape.count;
    for (int i = 0; i < motor->shape.count; i++) {
        const Capsule *own = &motor->shape.capsules[i];
        bool upright = motor->derived.upright;
        occupant->capsules[i].a =
            upright ? glms_vec3_scale(motor->axes.up, own->a.y) : axes_apply(&motor->axes, own->a);
        occupant->capsules[i].b =
            upright ? glms_vec3_scale(motor->axes.up, own->b.y) : axes_apply(&motor->axes, own->b);
        occupant->capsules[i].radius = own->radius;
    }
}

void occupant_bounds(const Occupant *occupant, vec3s *low, vec3s *high) {
    for (int axis = 0; axis < 3; axis++) {
        float least = INFINITY, most = -INFINITY;
        for (const Capsule *c = occupant->capsules; c < occupant->capsules + occupant->count; c++) {
            least = glm_min(least, glm_min(c->a.raw[axis], c->b.raw[axis]) - c->radius);
            most = glm_max(most, glm_max(c->a.raw[axis], c->b.raw[axis]) + c->radius);
        }
        low->raw[axis] = least;
        high->raw[axis] = most;
    }
}

static inline Extent extent_of(const Grid *grid, Point origin, const vec3s *low,
                               const vec3s *high) {
    vec3s at = point_offset(grid->origin, origin);
    float rounding = 3e-7f * (fabsf(at.x) + fabsf(at.y) + fabsf(at.z));
    return (Extent){(Quad){at.x + low->x, at.y + low->y, at.z + low->z, 0} - rounding,
                    -(Quad){at.x + high->x, at.y + high->y, at.z + high->z, 0} - rounding};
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
    vec3s low, high;
    occupant_set(&grid->occupants.items[slot], motor);
    occupant_bounds(&grid->occupants.items[slot], &low, &high);
    grid->extents.items[slot] = extent_of(grid, motor->position, &low, &high);
    float along_u = glm_max(-low.raw[grid->u], high.raw[grid->u]);
    float along_v = glm_max(-low.raw[grid->v], high.raw[grid->v]);
    grid->margin = glm_max(grid->margin, glm_max(along_u, along_v));
    motor->cache.grid = grid;
    motor->cache.slot = slot;
}

bool grid_build(Grid *grid, const Crowd *crowd, GridState state) {
    size_t count = crowd->motors.count;
    grid->state = GRID_STALE;
    choose_cells(grid, crowd);
    size_t cell_count = (size_t)grid->side * grid->side;
    if (!array_reserve(&grid->occupants, count) || !array_reserve(&grid->extents, count) ||
        !array_reserve(&grid->cells, count) || !array_reserve(&grid->starts, cell_count + 2))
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
    grid->origin = crowd->motors.items[0]->position;
    for (size_t i = 0; i < count; i++)
        if (cells[i] != NOT_FILED) file(grid, crowd->motors.items[i], starts[cells[i] + 1]++);
    return true;
}

void grid_free(Grid *grid) {
    free(grid->occupants.items);
    free(grid->extents.items);
    free(grid->starts.items);
    free(grid->cells.items);
}

void grid_note_change(const Motor *motor) {
    Grid *grid = motor->cache.grid;
    if (!grid || grid->state != GRID_LIVE) return;
    Point filed = grid->occupants.items[motor->cache.slot].position;
    float strayed = glms_vec3_norm(point_offset(filed, motor->position));
    vec3s high = glms_vec3_fill(motor->derived.extent), low = glms_vec3_negate(high);
    grid->extents.items[motor->cache.slot] = extent_of(grid, motor->position, &low, &high);
    grid->margin = glm_max(grid->margin, strayed + motor->derived.extent);
    if (strayed * grid->cells_per_metre > 2) grid->state = GRID_STALE;
}

/* Occupants are found a handful at a time, with no branch on each, and then visited. */
typedef struct Search {
    const Grid *grid;
    Quad high, negated_low;
    void (*visit)(const Occupant *occupant, void *context);
    void *context;
    uint32_t found[16];
} Search;

static void visit_found(const Search *search, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const Occupant *occupant = &search->grid->occupants.items[search->found[i]];
        Occupant now;
        if (search->grid->state == GRID_LIVE) occupant_set(&now, occupant->motor), occupant = &now;
        search->visit(occupant, search->context);
    }
}

/* Gives how many are found and not yet visited. */
static inline size_t search_cells(Search *search, size_t count, uint32_t first, uint32_t end) {
    typedef int64_t Pair __attribute__((vector_size(16)));
    const Grid *grid = search->grid;
    for (uint32_t i = grid->starts.items[first], last = grid->starts.items[end]; i < last; i++) {
        const Extent *extent = &grid->extents.items[i];
        Pair apart =
            (Pair)((extent->low > search->high) | (extent->negated_high > search->negated_low));
        search->found[count] = i;
        count += (apart[0] | apart[1]) == 0;
        if (count == COUNT_OF(search->found)) visit_found(search, count), count = 0;
    }
    return count;
}

typedef struct Span {
    uint32_t first, count;
} Span;

static inline Span span_of(const Grid *grid, double origin, float low, float high) {
    low -= grid->margin, high += grid->margin;
    if (!((high - low) * grid->cells_per_metre + 2 <= grid->side)) return (Span){0, grid->side};
    int64_t first = cell_along(grid, origin + low), last = cell_along(grid, origin + high);
    return (Span){(uint32_t)(first & (grid->side - 1)), (uint32_t)(last - first + 1)};
}

void grid_visit(const Grid *grid, Point origin, const vec3s *low, const vec3s *high,
                void (*visit)(const Occupant *occupant, void *context), void *context) {
    Extent box = extent_of(grid, origin, low, high);
    Search search = {grid, -box.negated_high, -box.low, visit, context, {0}};
    Span columns = span_of(grid, along(origin, grid->u), low->raw[grid->u], high->raw[grid->u]);
    Span rows = span_of(grid, along(origin, grid->v), low->raw[grid->v], high->raw[grid->v]);
    uint32_t side = grid->side, end = columns.first + columns.count;
    size_t count = 0;
    for (uint32_t i = 0; i < rows.count; i++) {
        uint32_t row = ((rows.first + i) & (side - 1)) * side;
        count = search_cells(&search, count, row + columns.first, row + (end < side ? end : side));
        if (end > side) count = search_cells(&search, count, row, row + end - side);
    }
    visit_found(&search, count);
}
