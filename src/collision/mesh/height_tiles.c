#include "collision/mesh/height_tiles.h"

size_t grid_list_triangles(const HeightGrid *grid, vec3s *corners) {
    size_t count = 0;
    for (uint32_t row = 0; row + 1 < grid->rows; row++) {
        for (uint32_t i = 0; i < 2 * (grid->columns - 1); i++) {
            vec3s triangle[3];
            if (!grid_triangle(grid, cell_triangle(0, row) + i, triangle)) continue;
            for (int k = 0; corners && k < 3; k++) corners[3 * count + k] = triangle[k];
            count++;
        }
    }
    return count;
}
