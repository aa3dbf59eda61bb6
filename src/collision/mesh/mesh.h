/* An immutable, shared set of triangles with its tree. Hulls and height fields are kinds of mesh,
 * so all but mesh_create works on them too. */
#pragma once

#include "collision/mesh/mesh_kinds.h"

#define MESH_MAX_TRIANGLES 20000000

/* Copies the triangles (three indices each), drops those of no area, and builds the tree.
 * The caller holds the one reference. GAIT_BAD_VALUE: a vertex is not finite or an index is out of
 * range. GAIT_BAD_DATA: no triangle has any area. */
GaitStatus mesh_create(const vec3s *vertices, size_t vertex_count, const uint32_t *indices,
                       size_t triangle_count, Mesh **out);

/* Safe to call from any thread. */
Mesh *mesh_retain(Mesh *mesh);
void mesh_release(Mesh *mesh);

/* Of the content. Snapshots refer to a mesh by it, so it never changes between releases. */
uint64_t mesh_hash(const Mesh *mesh);

MeshKind mesh_kind(const Mesh *mesh);

size_t mesh_triangle_count(const Mesh *mesh);

/* About how much memory it holds. */
size_t mesh_bytes(const Mesh *mesh);

/* Writes three corners for each triangle, in no particular order of triangles. They run
 * anticlockwise as seen from outside a hull, or from above a height field. */
void mesh_copy_triangles(const Mesh *mesh, vec3s *corners);

void mesh_bounds(const Mesh *mesh, vec3s *min, vec3s *max);
