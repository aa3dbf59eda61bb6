#include "motor/neighbours/grid_query.h"

/* No further query is begun after this many hits, so that the pairs that are made of them stay in
 * the processor's first cache. */
#define ENOUGH_HITS 256

/* Further than any two characters are apart, in metres. */
#define WORLD_SPAN (4 * (float)GAIT_MAX_COORDINATE)

/* A query, in the grid's terms. */
typedef struct Scan {
    Aabb bounds; /* from the grid's origin */
    uint32_t first_cell, columns, rows;
    uint32_t excluded;
    GridHit label; /* the hit for index 0 */
    bool samples;
} Scan;

static inline Scan scan_for(const Grid *grid, const GridQuery *query, size_t number) {
    Aabb span = aabb_expanded(query->bounds, float4_splat(grid->max_margin));
    Cell low = cell_at(grid, *query->origin, float4_max(span.low, float4_splat(-WORLD_SPAN)));
    Cell high = cell_at(grid, *query->origin, float4_min(span.high, float4_splat(WORLD_SPAN)));
    uint64_t columns = high.column - low.column + 1, rows = high.row - low.row + 1;
    if (columns > grid->columns) rows += columns / grid->columns, columns = grid->columns;
    return (Scan){grid_bounds(grid, *query->origin, query->bounds),
                  cell_wrapped(grid, low),
                  (uint32_t)columns,
                  rows < grid->rows ? (uint32_t)rows : grid->rows,
                  query->excluded,
                  (GridHit)number * GRID_MAX_INDICES,
                  query->samples};
}

static inline unsigned overlapping_lanes(const Grid *grid, const Scan *scan, size_t first) {
    Float4 overlaps[3];
    for (int axis = 0; axis < 3; axis++) {
        Float4 low = float4_load(&grid->lows[axis].items[first]);
        Float4 high = float4_load(&grid->highs[axis].items[first]);
        overlaps[axis] = float4_and(float4_less_equal(low, float4_splat(scan->bounds.high[axis])),
                                    float4_less_equal(float4_splat(scan->bounds.low[axis]), high));
    }
    return float4_movemask(float4_and(overlaps[0], float4_and(overlaps[1], overlaps[2])));
}

/* Writes four hits, and gives the place after those that are in the mask. A branch on each would
 * be wrongly predicted as often as not. */
static inline GridHit *append_lanes(GridHit *to, GridHit first, unsigned mask) {
    typedef GridHit Four
        __attribute__((vector_size(FLOAT4_LANES * sizeof(GridHit)), aligned(sizeof(GridHit))));
    static const Four lanes[1 << FLOAT4_LANES] = {
        {0}, {0},    {1},    {0, 1},    {2},    {0, 2},    {1, 2},    {0, 1, 2},
        {3}, {0, 3}, {1, 3}, {0, 1, 3}, {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3}};
    static const uint8_t counts[1 << FLOAT4_LANES] = {0, 1, 1, 2, 1, 2, 2, 3,
                                                      1, 2, 2, 3, 2, 3, 3, 4};
    *(Four *)to = lanes[mask] + first;
    return to + counts[mask];
}

/* Appends the hits among the indices from `first` up to `end`. */
static inline __attribute__((always_inline)) GridHit *
scan_indices(const Grid *grid, const Scan *scan, uint32_t first, uint32_t end, GridHit *to) {
    do {
        uint32_t left = end - first, excluded = scan->excluded - first;
        unsigned mask = 0;
        for (size_t i = 0; i < SCAN_WIDTH; i += FLOAT4_LANES)
            mask |= overlapping_lanes(grid, scan, first + i) << i;
        mask &= (1u << (left < SCAN_WIDTH ? left : SCAN_WIDTH)) - 1;
        mask &= ~(1u << (excluded < SCAN_WIDTH ? excluded : SCAN_WIDTH));
        for (uint32_t i = 0; i < SCAN_WIDTH; i += FLOAT4_LANES)
            to = append_lanes(to, scan->label + first + i, (mask >> i) % (1 << FLOAT4_LANES));
        first += SCAN_WIDTH;
    } while (first < end && !scan->samples);
    return to;
}

static inline __attribute__((always_inline)) GridHit *scan_layer(const Grid *grid, const Scan *scan,
                                                                 uint32_t layer, GridHit *to) {
    uint32_t cells = cells_per_layer(grid), first = scan->first_cell;
    const uint32_t *starts = grid->cell_starts.items + (size_t)layer * cells;
    for (uint32_t rows = scan->rows; rows > 0; rows--) {
        uint32_t end = first + scan->columns;
        to = scan_indices(grid, scan, starts[first], starts[end < cells ? end : cells], to);
        if (end > cells) to = scan_indices(grid, scan, starts[0], starts[end - cells], to);
        first = (first + grid->columns) & (cells - 1);
    }
    return to;
}

size_t grid_query(const Grid *grid, const GridQuery *queries, size_t count, GridHits *hits) {
    uint32_t end = (uint32_t)grid->slots.count;
    hits->count = 0;
    if (!array_reserve(hits, (size_t)ENOUGH_HITS + end + FLOAT4_LANES)) return 0;
    Scan scans[GRID_MAX_QUERIES];
    for (size_t i = 0; i < count; i++) scans[i] = scan_for(grid, &queries[i], i);
    GridHit *to = hits->items, *enough = to + ENOUGH_HITS;
    size_t done = 0;
    for (; done < count && to < enough; done++) {
        const Scan *scan = &scans[done];
        to = scan_layer(grid, scan, 0, to);
        if (grid->has_piles && !queries[done].skips_piles) to = scan_layer(grid, scan, 1, to);
        if (grid->overflow_start < end)
            to = scan_indices(grid, scan, grid->overflow_start, end, to);
    }
    hits->count = (size_t)(to - hits->items);
    return done;
}
