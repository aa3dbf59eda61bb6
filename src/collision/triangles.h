/* A mesh's triangles in a box, one at a time. */
#pragma once

#include "collision/mesh/mesh.h"

/* Visits each triangle of a mesh, hull or height field whose bounds touch a box in its coordinates.
 * The order depends on the mesh alone. */
typedef void TriangleVisit(const vec3s corners[3], uint32_t triangle, void *context);
void mesh_visit_triangles(const Mesh *mesh, vec3s low, vec3s high, TriangleVisit *visit,
                          void *context);
