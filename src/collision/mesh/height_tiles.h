/* The layout of a height field. Its tree is a mesh's, but each leaf of that tree is a square tile
 * of cells, which holds nothing: a query makes the tile's triangles from the samples. */
#pragma once

#include "collision/mesh/mesh_tree.h"

/* Along each side of a tile. The tree then takes half a byte for each sample. */
#define TILE_CELLS 8

/* Cells are numbered as if every row had two to this power of them. */
#define ROW_BITS 13

/* The id of a cell's first triangle. Its second has the next, and so on along the row. A tile's
 * index in the tree is the id of its first triangle. */
static inline uint32_t cell_triangle(uint32_t column, uint32_t row) {
    return (row << ROW_BITS | column) << 1;
}

static inline uint32_t triangle_column(uint32_t id) { return id >> 1 & ((1u << ROW_BITS) - 1); }
static inline uint32_t triangle_row(uint32_t id) { return id >> (ROW_BITS + 1); }

static inline vec3s grid_sample(const HeightGrid *grid, uint32_t column, uint32_t row) {
    return vec3_of((float)column * grid->spacing, grid->heights[row * grid->columns + column],
                   (float)row * grid->spacing);
}

/* False if a corner is a hole. */
static inline bool grid_triangle(const HeightGrid *grid, uint32_t id, vec3s corners[3]) {
    uint32_t column = triangle_column(id), row = triangle_row(id), second = id & 1;
    corners[0] = grid_sample(grid, column, row);
    corners[1] = grid_sample(grid, column + second, row + 1);
    corners[2] = grid_sample(grid, column + 1, row + 1 - second);
    return !isnan(corners[0].y + corners[1].y + corners[2].y);
}

/* For any kind of mesh. It may have any length. */
static inline Point mesh_normal(const Mesh *mesh, uint32_t triangle) {
    if (mesh->leaves) return leaf_normal(&mesh->leaves[triangle / LANES], (int)(triangle % LANES));
    vec3s corners[3];
    grid_triangle(&mesh->grid, triangle, corners);
    return triangle_normal(corners[0], corners[1], corners[2]);
}

/* Counts the triangles, and writes their corners unless `corners` is NULL. */
size_t grid_list_triangles(const HeightGrid *grid, vec3s *corners);
