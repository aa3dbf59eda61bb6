/* A height field's triangles, made eight at a time. A strip is four cells in a row, laid out as a
 * mesh's leaf is, so every routine for leaves works on it. */
#pragma once

#include "collision/kernels/wide.h"
#include "collision/mesh/height_tiles.h"

#define STRIP_CELLS (LANES / 2)

/* A box in each lane. */
typedef struct Boxes {
    Vectors low, high;
} Boxes;

/* In each lane, the height at that lane's offset along a row. */
WIDE Floats row_heights(const float *row, Floats offsets) {
    return simde_mm256_permutevar8x32_ps(load(row), simde_mm256_cvttps_epi32(offsets));
}

/* The strip that starts with a cell's first triangle. The corners are those of grid_triangle, bit
 * for bit, and are NaN at a hole or past the end of the row. */
WIDE void load_strip(const HeightGrid *grid, uint32_t first_triangle, Leaf *strip) {
    uint32_t column = triangle_column(first_triangle), row = triangle_row(first_triangle);
    const Floats left = {0, 0, 1, 1, 2, 2, 3, 3}, middle = {0, 1, 1, 2, 2, 3, 3, 4},
                 right = {1, 1, 2, 2, 3, 3, 4, 4};
    enum { SECOND_TRIANGLES = 0xaa }; /* their lanes */
    const float *back = grid->heights + (row * grid->columns + column),
                *front = back + grid->columns;
    Floats x = splat((float)(int32_t)column), spacing = splat(grid->spacing);
    Floats back_z = (float)(int32_t)row * spacing, front_z = (float)(int32_t)(row + 1) * spacing;
    const Vectors corners[3] = {{(x + left) * spacing, row_heights(back, left), back_z},
                                {(x + middle) * spacing, row_heights(front, middle), front_z},
                                {(x + right) * spacing,
                                 simde_mm256_blend_ps(row_heights(front, right),
                                                      row_heights(back, right), SECOND_TRIANGLES),
                                 simde_mm256_blend_ps(front_z, back_z, SECOND_TRIANGLES)}};
    /* A lane with all of its bits set is a NaN. */
    Flags missing =
        wide_or(simde_mm256_cmp_ps(corners[0].y + corners[1].y, corners[2].y, SIMDE_CMP_UNORD_Q),
                wide_less_equal(splat((float)(int32_t)grid->columns), x + right));
    for (int i = 0; i < 3; i++) {
        store(strip->at[i][0], wide_or(corners[i].x, missing));
        store(strip->at[i][1], wide_or(corners[i].y, missing));
        store(strip->at[i][2], wide_or(corners[i].z, missing));
    }
}

/* The strips of one tile that a query has yet to visit. A tile is two strips wide, so they fill the
 * lanes twice: the left half's rows, and then the right half's. */
typedef struct TileStrips {
    uint32_t tile;
    unsigned left; /* a bit for each */
} TileStrips;

_Static_assert(TILE_CELLS == LANES && TILE_CELLS == 2 * STRIP_CELLS, "a tile is 16 strips");

/* The boxes of half of a tile's strips. They are as tall as the field, and empty outside it. */
WIDE Boxes strip_boxes(const Mesh *field, uint32_t tile, unsigned half) {
    const HeightGrid *grid = &field->grid;
    uint32_t column = triangle_column(tile) + half * STRIP_CELLS;
    Floats rows = (float)triangle_row(tile) + (Floats){0, 1, 2, 3, 4, 5, 6, 7};
    Flags within = wide_less(rows + 1, splat(column + 1 < grid->columns ? (float)grid->rows : 0));
    return (Boxes){
        {splat((float)column * grid->spacing),
         wide_select(within, splat(field->min.y), splat(INFINITY)), rows * grid->spacing},
        {splat((float)(column + STRIP_CELLS) * grid->spacing),
         wide_select(within, splat(field->max.y), splat(-INFINITY)), (rows + 1) * grid->spacing}};
}

/* Loads the next, of which there must be one, and gives the id of its first triangle. */
WIDE uint32_t load_next_strip(const Mesh *field, TileStrips *strips, Leaf *strip) {
    unsigned place = (unsigned)__builtin_ctz(strips->left);
    strips->left &= strips->left - 1;
    uint32_t first = strips->tile + cell_triangle(place / LANES * STRIP_CELLS, place % LANES);
    load_strip(&field->grid, first, strip);
    return first;
}
