#include "navigation/tile/solids.h"

#include "collision/shapes/filter.h"
#include "motor/move/tolerances.h"
#include "navigation/tile/clip.h"

/* In metres. Faces that are this level with each other are one floor. */
#define COPLANAR 1e-4

typedef struct Range {
    double low, high;
} Range;

typedef struct CellRange {
    int first, last;
} CellRange;

typedef struct Rasteriser {
    const CellGrid *grid;
    Solids *solids;
    CellSpan *piece;    /* for each cell, what the present piece has there */
    CellRange *touched; /* for each row, the cells that it may have reached */
    CellRange rows;
    Range *heights; /* for each cell of one row, of one triangle */
} Rasteriser;

static const CellSpan EMPTY = {.bottom = INFINITY, .top = -INFINITY, .floor = -INFINITY};
static const CellRange NO_CELLS = {INT32_MAX, -1};

static double lesser(double a, double b) { return a < b ? a : b; }
static double greater(double a, double b) { return a > b ? a : b; }

static CellRange cells_between(const CellGrid *grid, double low, double high) {
    if (high < 0 || low >= grid->side) return NO_CELLS;
    return (CellRange){(int)greater(low, 0), (int)lesser(high, grid->side - 1)};
}

static void extend(CellRange *range, CellRange more) {
    if (more.first < range->first) range->first = more.first;
    if (more.last > range->last) range->last = more.last;
}

static void merge(CellSpan *span, const CellSpan *other) {
    span->bottom = lesser(span->bottom, other->bottom);
    span->top = greater(span->top, other->top);
    if (other->floor > span->floor) {
        span->floor = other->floor;
        span->floor_rise = other->floor_rise;
        span->layers = other->layers;
    } else if (other->floor == span->floor) {
        span->floor_rise = glm_max(span->floor_rise, other->floor_rise);
        span->layers |= other->layers;
    }
}

/* A convex polygon's heights within a cell are those of its outline. */
static void add_edge(Rasteriser *rasteriser, Point a, Point b) {
    Point left = a.x < b.x ? a : b, right = a.x < b.x ? b : a;
    CellRange cells = cells_between(rasteriser->grid, left.x, right.x);
    double slope = right.x > left.x ? (right.y - left.y) / (right.x - left.x) : 0;
    for (int x = cells.first; x <= cells.last; x++) {
        double from = x > left.x ? left.y + (x - left.x) * slope : left.y;
        double to = x + 1 < right.x ? left.y + (x + 1 - left.x) * slope : right.y;
        Range *range = &rasteriser->heights[x];
        range->low = lesser(range->low, lesser(from, to));
        range->high = greater(range->high, greater(from, to));
    }
}

static void add_row(Rasteriser *rasteriser, const Point corners[3], int z, bool is_floor,
                    uint32_t layer) {
    Point strip[MAX_SLICE_CORNERS];
    int count = slice_triangle(corners, 2, z, z + 1, strip);
    Range across = {INFINITY, -INFINITY};
    for (int i = 0; i < count; i++)
        across = (Range){lesser(across.low, strip[i].x), greater(across.high, strip[i].x)};
    CellRange cells = cells_between(rasteriser->grid, across.low, across.high);
    for (int x = cells.first; x <= cells.last; x++)
        rasteriser->heights[x] = (Range){INFINITY, -INFINITY};
    for (int i = 0, j = count - 1; i < count; j = i++) add_edge(rasteriser, strip[j], strip[i]);
    CellSpan *row = &rasteriser->piece[(size_t)z * rasteriser->grid->side];
    for (int x = cells.first; x <= cells.last; x++) {
        Range range = rasteriser->heights[x];
        merge(&row[x], &(CellSpan){range.low, range.high, is_floor ? range.high : -INFINITY,
                                   is_floor ? (float)(range.high - range.low) : 0, layer, 0});
    }
    extend(&rasteriser->touched[z], cells);
}

static void add_triangle(Rasteriser *rasteriser, const TileTriangle *triangle) {
    const CellGrid *grid = rasteriser->grid;
    const Point *given = triangle->corners;
    Point normal =
        point_cross(point_subtract(given[1], given[0]), point_subtract(given[2], given[0]));
    double min_y = grid->profile.min_floor_y;
    if (triangle->kind == PIECE_ONE_WAY) min_y = greater(min_y, ONE_WAY_MIN_UP);
    bool is_floor = fabs(normal.y) > min_y * sqrt(point_dot(normal, normal));
    Point corners[3];
    for (int i = 0; i < 3; i++)
        corners[i] = (Point){given[i].x / grid->cell, given[i].y, given[i].z / grid->cell};
    CellRange rows = cells_between(grid, lesser(corners[0].z, lesser(corners[1].z, corners[2].z)),
                                   greater(corners[0].z, greater(corners[1].z, corners[2].z)));
    for (int z = rows.first; z <= rows.last; z++)
        add_row(rasteriser, corners, z, is_floor, triangle->layer);
    extend(&rasteriser->rows, rows);
}

/* Spans that are less than `gap` apart become one. There is room for another. */
static void insert(Solids *solids, uint32_t *link, CellSpan span, double gap) {
    CellSpan *spans = solids->spans.items;
    while (*link && spans[*link].top + gap <= span.bottom) link = &spans[*link].next;
    uint32_t index = 0;
    for (span.next = *link; span.next && spans[span.next].bottom < span.top + gap;) {
        index = span.next;
        merge(&span, &spans[index]);
        span.next = spans[index].next;
    }
    *link = index ? index : (uint32_t)solids->spans.count++;
    spans[*link] = span;
}

static void add_span(Rasteriser *rasteriser, PieceKind kind, size_t cell, CellSpan span) {
    Solids *solids = rasteriser->solids;
    uint32_t *first = &solids->first[kind][cell];
    if (kind == PIECE_SOLID) {
        insert(solids, first, span, rasteriser->grid->profile.height);
    } else if (kind == PIECE_TRIGGER) {
        span.next = *first;
        *first = (uint32_t)solids->spans.count;
        solids->spans.items[solids->spans.count++] = span;
    } else if (span.floor > -INFINITY) {
        span.top = span.floor;
        span.bottom = span.floor - span.floor_rise;
        insert(solids, first, span, COPLANAR);
    }
}

static bool end_piece(Rasteriser *rasteriser, PieceKind kind) {
    size_t side = (size_t)rasteriser->grid->side;
    Solids *solids = rasteriser->solids;
    for (int z = rasteriser->rows.first; z <= rasteriser->rows.last; z++) {
        if (!array_reserve(&solids->spans, solids->spans.count + side)) return false;
        for (int x = rasteriser->touched[z].first; x <= rasteriser->touched[z].last; x++) {
            size_t cell = z * side + x;
            CellSpan *span = &rasteriser->piece[cell];
            if (span->bottom <= span->top) add_span(rasteriser, kind, cell, *span);
            *span = EMPTY;
        }
        rasteriser->touched[z] = NO_CELLS;
    }
    rasteriser->rows = NO_CELLS;
    return true;
}

bool solids_rasterise(Solids *solids, const CellGrid *grid, const TileGeometry *geometry) {
    size_t side = (size_t)grid->side, cells = side * side;
    Rasteriser rasteriser = {grid,
                             solids,
                             memory_alloc(cells * sizeof(CellSpan)),
                             memory_alloc(side * sizeof(CellRange)),
                             NO_CELLS,
                             memory_alloc(side * sizeof(Range))};
    solids->first[0] = memory_calloc(COUNT_OF(solids->first) * cells, sizeof(uint32_t));
    bool done = rasteriser.piece && rasteriser.touched && rasteriser.heights && solids->first[0] &&
                array_reserve(&solids->spans, cells + side + 1);
    if (done) {
        solids->spans.items[solids->spans.count++] = EMPTY;
        for (size_t i = 1; i < COUNT_OF(solids->first); i++)
            solids->first[i] = solids->first[0] + i * cells;
        for (size_t i = 0; i < cells; i++) rasteriser.piece[i] = EMPTY;
        for (size_t i = 0; i < side; i++) rasteriser.touched[i] = NO_CELLS;
    }
    for (size_t i = 0; done && i < geometry->triangles.count; i++) {
        const TileTriangle *triangle = &geometry->triangles.items[i];
        add_triangle(&rasteriser, triangle);
        if (triangle->ends_piece) done = end_piece(&rasteriser, triangle->kind);
    }
    memory_free(rasteriser.piece);
    memory_free(rasteriser.touched);
    memory_free(rasteriser.heights);
    return done;
}

void solids_free(Solids *solids) {
    memory_free(solids->spans.items);
    memory_free(solids->first[0]);
}

bool solids_add_cover(Solids *solids, int cell, double height, uint32_t layers) {
    if (!array_reserve(&solids->spans, solids->spans.count + 1)) return false;
    insert(solids, &solids->first[PIECE_ONE_WAY][cell],
           (CellSpan){.bottom = height, .top = height, .floor = height, .layers = layers},
           COPLANAR);
    return true;
}

bool solids_obstruct(const Solids *solids, int cell, double feet, double height) {
    const CellSpan *spans = solids->spans.items;
    for (uint32_t i = solids->first[PIECE_SOLID][cell]; i; i = spans[i].next)
        if (spans[i].top > feet + STEP_TOLERANCE) return spans[i].bottom < feet + height;
    return false;
}
