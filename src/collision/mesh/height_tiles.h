/* The layout of a height field. Its tree is a mesh's, but each leaf of that tree is a square tile
 * of cells, which holds nothing: a query makes the tile's triangles from the samples. */
#pragma once

#include "collision/mesh/mesh_tree.h"

/* Along each side of a tile. The tree then takes half a byte for each sample. */
#define TILE_CELLS 8

/* Along each side of a patch, whose eight triangles are made together. It may start at any cell. */
#define PATCH_CELLS 2

/* Cells are numbered as if every row had two to this power of them. */
#define ROW_BITS 13

/* The id of the first triangle of the patch that starts at a cell. The others follow: two for each
 * cell, row by row. A tile's index in the tree is the id of its first patch. */
static inline uint32_t patch_id(uint32_t column, uint32_t row) {
    return (row << ROW_BITS | column) * LANES;
}

static inline uint32_t patch_column(uint32_t id) { return id / LANES & ((1u << ROW_BITS) - 1); }
static inline uint32_t patch_row(uint32_t id) { return id / LANES >> ROW_BITS; }

static inline vec3s grid_sample(const HeightGrid *grid, uint32_t column, uint32_t row) {
    return vec3_of((float)column * grid->spacing, grid->heights[row * grid->columns + column],
                   (float)row * grid->spacing);
}

Point grid_normal(const HeightGrid *grid, uint32_t id);

/* For any kind of mesh. It may have any length. */
static inline Point mesh_normal(const Mesh *mesh, uint32_t triangle) {
    if (mesh->leaves) return leaf_normal(&mesh->leaves[triangle / LANES], (int)(triangle % LANES));
    return grid_normal(&mesh->grid, triangle);
}

/* Counts the triangles, and writes their corners unless `corners` is NULL. */
size_t grid_list_triangles(const HeightGrid *grid, vec3s *corners);
