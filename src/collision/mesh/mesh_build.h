/* Builds a binary tree over the triangles, then folds it into the 8-wide tree of least cost. */
#pragma once

#include "collision/mesh/mesh_tree.h"

/* Fills in the tree, the bounds and the counts from triangles that are known to be valid. */
GaitStatus mesh_build(Mesh *mesh, const vec3s *vertices, const uint32_t *indices,
                      size_t triangle_count);
