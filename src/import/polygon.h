/* Cuts faces into triangles. assimp's own cutting strays outside a concave face whose corners
 * line up, as those of most floor plans do. */
#pragma once

#include "import/model.h"

#define POLYGON_MAX_CORNERS 2000

/* Writes the indices of `count` - 2 triangles that wind as the face does. */
void polygon_triangulate(const ModelVertex *vertices, const unsigned *corners, size_t count,
                         uint32_t *indices);
