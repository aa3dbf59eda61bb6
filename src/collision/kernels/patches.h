/* A height field's triangles, made eight at a time. A patch is laid out as a mesh's leaf is, so
 * every routine for leaves works on it. */
#pragma once

#include "collision/kernels/wide.h"
#include "collision/mesh/height_tiles.h"

/* The patch whose first triangle has this id. The corners are those of grid_triangle, bit for bit,
 * and are NaN at a hole or past the field's edge. */
WIDE void load_patch(const HeightGrid *grid, uint32_t first_triangle, Leaf *patch) {
    uint32_t column = patch_column(first_triangle), row = patch_row(first_triangle);
    const float *first = grid->heights + (row * grid->columns + column);
    const float *second = first + grid->columns;
    const float *third = row + 2 < grid->rows ? second + grid->columns : second;
    /* Each half of a vector is one row of cells, which lies between these two rows of samples. */
    Floats back = simde_mm256_set_m128(float4_load(second), float4_load(first));
    Floats front = simde_mm256_set_m128(float4_load(third), float4_load(second));
    Floats x = splat((float)(int32_t)column), z = splat((float)(int32_t)row);
    Floats right = x + (Floats){1, 1, 2, 2, 1, 1, 2, 2},
           ahead = z + (Floats){1, 1, 1, 1, 2, 2, 2, 2};
    Floats outer =
        simde_mm256_blend_ps(simde_mm256_permute_ps(front, SIMDE_MM_SHUFFLE(2, 2, 1, 1)),
                             simde_mm256_permute_ps(back, SIMDE_MM_SHUFFLE(2, 2, 1, 1)), 0xaa);
    const Vectors corners[3] = {
        {right - 1, simde_mm256_permute_ps(back, SIMDE_MM_SHUFFLE(1, 1, 0, 0)), ahead - 1},
        {x + (Floats){0, 1, 1, 2, 0, 1, 1, 2},
         simde_mm256_permute_ps(front, SIMDE_MM_SHUFFLE(2, 1, 1, 0)), ahead},
        {right, outer, z + (Floats){1, 0, 1, 0, 2, 1, 2, 1}}};
    Flags hole = simde_mm256_cmp_ps(corners[0].y + corners[1].y, outer, SIMDE_CMP_UNORD_Q);
    Flags past_edge = wide_or(wide_less_equal(splat((float)(int32_t)grid->columns), right),
                              wide_less_equal(splat((float)(int32_t)grid->rows), ahead));
    /* A lane with all of its bits set is a NaN. */
    Flags missing = wide_or(hole, past_edge);
    Floats spacing = wide_or(splat(grid->spacing), missing);
    for (int i = 0; i < 3; i++) {
        store(patch->at[i][0], corners[i].x * spacing);
        store(patch->at[i][1], wide_or(corners[i].y, missing));
        store(patch->at[i][2], corners[i].z * spacing);
    }
}

/* The patches of one tile that a query has yet to visit, row by row. They fill the lanes twice. */
typedef struct TilePatches {
    uint32_t tile;
    unsigned left; /* a bit for each */
} TilePatches;

#define TILE_PATCHES (TILE_CELLS / PATCH_CELLS) /* along each side */
_Static_assert(TILE_PATCHES *TILE_PATCHES == 2 * LANES, "a tile fills the lanes twice");

/* The boxes of half of a tile's patches. They are as tall as the field, and empty outside it. */
WIDE Boxes patch_boxes(const Mesh *field, uint32_t tile, unsigned half) {
    const HeightGrid *grid = &field->grid;
    Floats x = (float)patch_column(tile) + (Floats){0, 2, 4, 6, 0, 2, 4, 6};
    Floats z = (float)(patch_row(tile) + 4 * half) + (Floats){0, 0, 0, 0, 2, 2, 2, 2};
    Flags within = wide_and(wide_less(x + 1, splat((float)grid->columns)),
                            wide_less(z + 1, splat((float)grid->rows)));
    return (Boxes){{x * grid->spacing, wide_select(within, splat(field->min.y), splat(INFINITY)),
                    z * grid->spacing},
                   {(x + PATCH_CELLS) * grid->spacing,
                    wide_select(within, splat(field->max.y), splat(-INFINITY)),
                    (z + PATCH_CELLS) * grid->spacing}};
}

/* Loads the next, of which there must be one, and gives the id of its first triangle. */
WIDE uint32_t load_next_patch(const Mesh *field, TilePatches *patches, Leaf *patch) {
    unsigned place = (unsigned)__builtin_ctz(patches->left);
    patches->left &= patches->left - 1;
    uint32_t first =
        patches->tile + PATCH_CELLS * patch_id(place % TILE_PATCHES, place / TILE_PATCHES);
    load_patch(&field->grid, first, patch);
    return first;
}
