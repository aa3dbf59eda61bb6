#include "navigation/tile/solids.h"

#include "collision/shapes/filter.h"
#include "navigation/tile/clip.h"
#include "navigation/tile/resting.h"

/* In cells. A triangle that comes no further than this inside the capsule's width is left out. So
 * any gap that the character fits through has an unbroken line of cells, as do some that it does
 * not fit through, which gaps.h finds. It has to be over half of a cell's diagonal. */
#define WALL_ALLOWANCE 0.75

typedef struct CellRange {
    int first, last;
} CellRange;

typedef struct Rasteriser {
    const CellGrid *grid;
    Solids *solids;
    CellSpan *piece;    /* for each cell, what the present piece has there */
    CellRange *touched; /* for each row, the cells that it may have reached */
    CellRange rows;
} Rasteriser;

static const CellSpan EMPTY = {.bottom = INFINITY, .top = -INFINITY, .tread = -INFINITY};
static const CellRange NO_CELLS = {INT32_MAX, -1};

static double lesser(double a, double b) { return a < b ? a : b; }
static double greater(double a, double b) { return a > b ? a : b; }

/* Those whose centres are in a range of metres. */
static CellRange cells_between(const CellGrid *grid, double low, double high) {
    low = low / grid->cell + 0.5, high = high / grid->cell - 0.5;
    if (high < 0 || low >= grid->side) return NO_CELLS;
    return (CellRange){(int)greater(low, 0), (int)lesser(high, grid->side - 1)};
}

static void extend(CellRange *range, CellRange more) {
    if (more.first < range->first) range->first = more.first;
    if (more.last > range->last) range->last = more.last;
}

static void merge(CellSpan *span, const CellSpan *other) {
    span->bottom = lesser(span->bottom, other->bottom);
    span->tread = greater(span->tread, other->tread);
    if (other->top > span->top) {
        span->top = other->top;
        span->contact = other->contact;
        span->on_face = other->on_face;
        span->layers = other->layers;
    } else if (other->top == span->top) {
        span->contact = glm_min(span->contact, other->contact);
        span->on_face |= other->on_face;
        span->layers |= other->layers;
    }
}

static void add_row(Rasteriser *rasteriser, const TileTriangle *triangle,
                    const RestingTriangle *prepared, int z) {
    const CellGrid *grid = rasteriser->grid;
    double center_z = (z + 0.5) * grid->cell, range = prepared->range;
    Point strip[MAX_SLICE_CORNERS];
    int count = slice_triangle(triangle->corners, 2, center_z - range, center_z + range, strip);
    double low = INFINITY, high = -INFINITY;
    for (int i = 0; i < count; i++) low = lesser(low, strip[i].x), high = greater(high, strip[i].x);
    CellRange cells = cells_between(grid, low - range, high + range);
    bool is_walkable = prepared->normal.y >= grid->profile.min_floor_y;
    CellSpan *row = &rasteriser->piece[(size_t)z * grid->side];
    for (int x = cells.first; x <= cells.last; x++) {
        Resting resting;
        if (!resting_heights(prepared, (x + 0.5) * grid->cell, center_z, &resting)) continue;
        double top = resting.above - grid->radius;
        merge(&row[x], &(CellSpan){.bottom = resting.below + grid->radius - grid->profile.height,
                                   .top = top,
                                   .contact = (float)(resting.contact - top),
                                   .layers = triangle->layer,
                                   .on_face = resting.on_face,
                                   .tread = is_walkable ? top : -INFINITY});
    }
    extend(&rasteriser->touched[z], cells);
}

static void add_triangle(Rasteriser *rasteriser, const TileTriangle *triangle) {
    const CellGrid *grid = rasteriser->grid;
    const Point *corners = triangle->corners;
    double range = grid->radius - WALL_ALLOWANCE * grid->cell;
    RestingTriangle prepared = resting_triangle(corners, grid->radius, range);
    if (triangle->kind == PIECE_ONE_WAY && prepared.normal.y < ONE_WAY_MIN_UP) return;
    CellRange rows =
        cells_between(grid, lesser(corners[0].z, lesser(corners[1].z, corners[2].z)) - range,
                      greater(corners[0].z, greater(corners[1].z, corners[2].z)) + range);
    for (int z = rows.first; z <= rows.last; z++) add_row(rasteriser, triangle, &prepared, z);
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
        insert(solids, first, span, 0);
    } else if (kind == PIECE_TRIGGER) {
        span.next = *first;
        *first = (uint32_t)solids->spans.count;
        solids->spans.items[solids->spans.count++] = span;
    } else {
        /* Lower ones that are this near are only the edges of the same surface. */
        span.bottom = span.top;
        insert(solids, first, span, rasteriser->grid->radius);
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
    Rasteriser rasteriser = {grid, solids, memory_alloc(cells * sizeof(CellSpan)),
                             memory_alloc(side * sizeof(CellRange)), NO_CELLS};
    solids->first[0] = memory_calloc(COUNT_OF(solids->first) * cells, sizeof(uint32_t));
    bool done = rasteriser.piece && rasteriser.touched && solids->first[0] &&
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
    return done;
}

void solids_free(Solids *solids) {
    memory_free(solids->spans.items);
    memory_free(solids->first[0]);
}
