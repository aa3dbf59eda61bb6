#include "host/terrain.h"

/* A tile is split into four while the eye is within so many of its sides. Above the square root of
 * two, neighbours differ by at most one split. */
#define SPLIT_DISTANCE 1.5f

typedef struct Walk {
    const HeightGrid *grid;
    vec3s eye; /* in samples, with y the distance above or below all of the field */
    TileVisit *visit;
    void *context;
} Walk;

static float distance_outside(float value, float low, float high) {
    return fmaxf(0, fmaxf(low - value, value - high));
}

/* Of the tile with this stride that has the sample. */
static bool is_split(const Walk *walk, int32_t column, int32_t row, int32_t stride) {
    float side = (float)(stride * TILE_CELLS);
    float x = side * floorf((float)column / side), z = side * floorf((float)row / side);
    vec3s offset = vec3_of(distance_outside(walk->eye.x, x, x + side), walk->eye.y,
                           distance_outside(walk->eye.z, z, z + side));
    return stride > 1 && glms_vec3_norm(offset) < SPLIT_DISTANCE * side;
}

static bool has_cell(const HeightGrid *grid, int32_t column, int32_t row) {
    return column >= 0 && row >= 0 && column + 1 < (int32_t)grid->columns &&
           row + 1 < (int32_t)grid->rows;
}

static bool is_coarser(const Walk *walk, int32_t column, int32_t row, int32_t stride) {
    return has_cell(walk->grid, column, row) && !is_split(walk, column, row, 2 * stride);
}

static bool walk_from(const Walk *walk, int32_t column, int32_t row, int32_t stride) {
    int32_t side = stride * TILE_CELLS, half = side / 2;
    if (!has_cell(walk->grid, column, row)) return true;
    if (is_split(walk, column, row, stride))
        return walk_from(walk, column, row, stride / 2) &&
               walk_from(walk, column + half, row, stride / 2) &&
               walk_from(walk, column, row + half, stride / 2) &&
               walk_from(walk, column + half, row + half, stride / 2);
    int32_t coarser_sides = SIDE_LOW_X * is_coarser(walk, column - side, row, stride) |
                            SIDE_HIGH_X * is_coarser(walk, column + side, row, stride) |
                            SIDE_LOW_Z * is_coarser(walk, column, row - side, stride) |
                            SIDE_HIGH_Z * is_coarser(walk, column, row + side, stride);
    return walk->visit((Tile){column, row, stride, coarser_sides}, walk->context);
}

bool terrain_visit_tiles(const Mesh *heightfield, vec3s eye, TileVisit *visit, void *context) {
    const HeightGrid *grid = heightfield_grid(heightfield);
    vec3s min, max;
    mesh_bounds(heightfield, &min, &max);
    eye.y = distance_outside(eye.y, min.y, max.y);
    int32_t stride = 1;
    while (has_cell(grid, stride * TILE_CELLS, 0) || has_cell(grid, 0, stride * TILE_CELLS))
        stride *= 2;
    return walk_from(&(Walk){grid, glms_vec3_divs(eye, grid->spacing), visit, context}, 0, 0,
                     stride);
}

static int32_t sample_along(int32_t first, int32_t stride, int step, bool is_paired,
                            uint32_t count) {
    if (first + step * stride >= (int32_t)count - 1) return (int32_t)count - 1;
    return first + (is_paired ? step & ~1 : step) * stride;
}

static bool is_on(int32_t sides, int step, int32_t low_side, int32_t high_side) {
    return sides & (step == 0 ? low_side : step == TILE_CELLS ? high_side : 0);
}

void tile_sample(const HeightGrid *grid, Tile tile, int across, int along, int32_t *column,
                 int32_t *row) {
    *column =
        sample_along(tile.column, tile.stride, across,
                     is_on(tile.coarser_sides, along, SIDE_LOW_Z, SIDE_HIGH_Z), grid->columns);
    *row = sample_along(tile.row, tile.stride, along,
                        is_on(tile.coarser_sides, across, SIDE_LOW_X, SIDE_HIGH_X), grid->rows);
}
