#include "collision/mesh/height_tiles.h"

/* False if a corner is a hole. */
static bool grid_triangle(const HeightGrid *grid, uint32_t id, vec3s corners[3]) {
    uint32_t column = patch_column(id) + (id >> 1 & 1), row = patch_row(id) + (id >> 2 & 1),
             second = id & 1;
    corners[0] = grid_sample(grid, column, row);
    corners[1] = grid_sample(grid, column + second, row + 1);
    corners[2] = grid_sample(grid, column + 1, row + 1 - second);
    return !isnan(corners[0].y + corners[1].y + corners[2].y);
}

Point grid_normal(const HeightGrid *grid, uint32_t id) {
    vec3s corners[3];
    grid_triangle(grid, id, corners);
    return triangle_normal(corners[0], corners[1], corners[2]);
}

size_t grid_list_triangles(const HeightGrid *grid, vec3s *corners) {
    size_t count = 0;
    for (uint32_t row = 0; row + 1 < grid->rows; row++) {
        for (uint32_t i = 0; i < 2 * (grid->columns - 1); i++) {
            vec3s triangle[3];
            if (!grid_triangle(grid, patch_id(i / 2, row) + i % 2, triangle)) continue;
            for (int k = 0; corners && k < 3; k++) corners[3 * count + k] = triangle[k];
            count++;
        }
    }
    return count;
}
