#include "motor/neighbours/grid_search.h"

/* Searches stop after finding this many, so that what follows stays in the processor's first cache.
 */
#define ENOUGH_FINDS 256

/* Further than any two characters are apart, in metres. */
#define EVERYWHERE (4 * (float)GAIT_MAX_COORDINATE)

/* A search, in the grid's terms. */
typedef struct Search {
    Extent extent; /* from the grid's origin */
    uint32_t first_cell, columns, rows;
    uint32_t except;
    Find label;
} Search;

static inline Search search_for(const Grid *grid, const GridSearch *given, size_t index) {
    Extent span = extent_grown(given->extent, quad_fill(grid->margin));
    Cell low = cell_at(grid, *given->origin, quad_max(span.low, quad_fill(-EVERYWHERE)));
    Cell high = cell_at(grid, *given->origin, quad_min(span.high, quad_fill(EVERYWHERE)));
    uint64_t columns = high.column - low.column + 1, rows = high.row - low.row + 1;
    if (columns > grid->columns) rows += columns / grid->columns, columns = grid->columns;
    return (Search){placed_extent(grid, *given->origin, given->extent),
                    wrapped(grid, low),
                    (uint32_t)columns,
                    rows < grid->rows ? (uint32_t)rows : grid->rows,
                    given->except,
                    (Find)index * FIND_RANKS};
}

static inline unsigned lanes_meeting(const Grid *grid, const Search *search, size_t first) {
    Quad meets[3];
    for (int axis = 0; axis < 3; axis++) {
        Quad low = quad_load(&grid->lows[axis].items[first]);
        Quad high = quad_load(&grid->highs[axis].items[first]);
        meets[axis] = quad_where(quad_at_most(low, quad_fill(search->extent.high[axis])),
                                 quad_at_most(quad_fill(search->extent.low[axis]), high));
    }
    return quad_mask(quad_where(meets[0], quad_where(meets[1], meets[2])));
}

/* Writes four finds, and gives the place after those that are in the mask. A branch on each would
 * be wrongly predicted as often as not. */
static inline Find *append_lanes(Find *to, Find first, unsigned mask) {
    typedef Find Four
        __attribute__((vector_size(QUAD_LANES * sizeof(Find)), aligned(sizeof(Find))));
    static const Four lanes[1 << QUAD_LANES] = {
        {0}, {0},    {1},    {0, 1},    {2},    {0, 2},    {1, 2},    {0, 1, 2},
        {3}, {0, 3}, {1, 3}, {0, 1, 3}, {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3}};
    static const uint8_t counts[1 << QUAD_LANES] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
    *(Four *)to = lanes[mask] + first;
    return to + counts[mask];
}

/* Appends the finds among the ranks from `first` up to `end`. */
static inline __attribute__((always_inline)) Find *scan(const Grid *grid, const Search *search,
                                                        uint32_t first, uint32_t end, Find *to) {
    do {
        uint32_t left = end - first, excepted = search->except - first;
        unsigned mask = 0;
        for (size_t i = 0; i < SCANNED; i += QUAD_LANES)
            mask |= lanes_meeting(grid, search, first + i) << i;
        mask &= (1u << (left < SCANNED ? left : SCANNED)) - 1;
        mask &= ~(1u << (excepted < SCANNED ? excepted : SCANNED));
        for (uint32_t i = 0; i < SCANNED; i += QUAD_LANES)
            to = append_lanes(to, search->label + first + i, (mask >> i) % (1 << QUAD_LANES));
        first += SCANNED;
    } while (first < end);
    return to;
}

static inline Find *scan_cells(const Grid *grid, const Search *search, Find *to) {
    const uint32_t *starts = grid->starts.items, cells = cell_count(grid);
    uint32_t first = search->first_cell;
    for (uint32_t rows = search->rows; rows > 0; rows--) {
        uint32_t end = first + search->columns;
        to = scan(grid, search, starts[first], starts[end < cells ? end : cells], to);
        if (end > cells) to = scan(grid, search, 0, starts[end - cells], to);
        first = (first + grid->columns) & (cells - 1);
    }
    if (grid->slots.count == first_stray(grid)) return to;
    return scan(grid, search, first_stray(grid), (uint32_t)grid->slots.count, to);
}

size_t grid_find(const Grid *grid, const GridSearch *searches, size_t count, Finds *finds) {
    finds->count = 0;
    if (!array_reserve(finds, ENOUGH_FINDS + grid->slots.count + QUAD_LANES)) return 0;
    Search each[GRID_MAX_SEARCHES];
    for (size_t i = 0; i < count; i++) each[i] = search_for(grid, &searches[i], i);
    Find *to = finds->items, *enough = to + ENOUGH_FINDS;
    size_t done = 0;
    while (done < count && to < enough) to = scan_cells(grid, &each[done++], to);
    finds->count = (size_t)(to - finds->items);
    return done;
}
