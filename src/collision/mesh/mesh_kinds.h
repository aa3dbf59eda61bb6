/* The kinds of mesh, and what hulls and height fields hold that others do not. */
#pragma once

#include "math/vector.h"

typedef struct Mesh Mesh;

typedef enum MeshKind { MESH_TRIANGLES, MESH_HULL, MESH_HEIGHTFIELD } MeshKind;

/* The plane of a hull's face: dot(normal, point) = offset, with the unit normal pointing out. */
typedef struct HullPlane {
    Point normal;
    double offset;
} HullPlane;

/* The sample at heights[row * columns + column] is at (column * spacing, height, row * spacing).
 * Each cell is two triangles, which share the diagonal from its lowest column and row. */
typedef struct HeightGrid {
    const float *heights; /* NaN at a hole */
    uint32_t columns, rows;
    float spacing;
} HeightGrid;
