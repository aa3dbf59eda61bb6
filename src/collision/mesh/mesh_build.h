/* Builds a binary tree over the triangles, then folds it into the 8-wide tree of least cost. */
#pragma once

#include "collision/mesh/mesh_tree.h"
#include "math/aabb.h"

/* Fills in the tree, the bounds and the counts from triangles that are known to be valid. */
GaitStatus mesh_build(Mesh *mesh, const vec3s *vertices, const uint32_t *indices,
                      size_t triangle_count);

/* Empty, and with one reference. NULL if memory runs out. */
Mesh *mesh_allocate(MeshKind kind);

void mesh_set_bounds(Mesh *mesh, Aabb bounds);
void node_set_lane(Node *node, int lane, Aabb box, uint32_t child);
