#include "collision/mesh/mesh.h"

#include "collision/mesh/height_tiles.h"
#include "collision/mesh/mesh_build.h"
#include "platform/memory.h"

#include <xxhash.h>

#define HASH_CHUNK 256

static bool is_valid(const vec3s *vertices, size_t vertex_count, const uint32_t *indices,
                     size_t triangle_count) {
    bool valid = true;
    for (size_t i = 0; i < vertex_count; i++)
        for (int axis = 0; axis < 3; axis++)
            valid &= fabsf(vertices[i].raw[axis]) <= (float)GAIT_MAX_COORDINATE;
    for (size_t i = 0; i < triangle_count * 3; i++) valid &= indices[i] < vertex_count;
    return valid;
}

/* Of the corners in the order given, so that it depends on neither the indexing nor the tree. */
static uint64_t hash_triangles(const vec3s *vertices, const uint32_t *indices, size_t count) {
    uint64_t hash = 0;
    vec3s corners[HASH_CHUNK * 3];
    for (size_t first = 0; first < count; first += HASH_CHUNK) {
        size_t corner_count = 3 * (count - first < HASH_CHUNK ? count - first : HASH_CHUNK);
        for (size_t i = 0; i < corner_count; i++) corners[i] = vertices[indices[first * 3 + i]];
        hash = XXH3_64bits_withSeed(corners, corner_count * sizeof *corners, hash);
    }
    return hash;
}

GaitStatus mesh_create(const vec3s *vertices, size_t vertex_count, const uint32_t *indices,
                       size_t triangle_count, Mesh **out) {
    if (triangle_count > MESH_MAX_TRIANGLES) return GAIT_TOO_LARGE;
    if (triangle_count == 0) return GAIT_BAD_DATA;
    if (!is_valid(vertices, vertex_count, indices, triangle_count)) return GAIT_BAD_VALUE;
    Mesh *mesh = mesh_allocate(MESH_TRIANGLES);
    if (!mesh) return GAIT_NO_MEMORY;
    GaitStatus status = mesh_build(mesh, vertices, indices, triangle_count);
    if (status != GAIT_OK) {
        mesh_release(mesh);
        return status;
    }
    mesh->hash = hash_triangles(vertices, indices, triangle_count);
    *out = mesh;
    return GAIT_OK;
}

Mesh *mesh_retain(Mesh *mesh) {
    if (mesh) atomic_fetch_add(&mesh->references, 1);
    return mesh;
}

void mesh_release(Mesh *mesh) {
    if (!mesh || atomic_fetch_sub(&mesh->references, 1) > 1) return;
    memory_free_aligned(mesh->nodes);
    memory_free_aligned(mesh->leaves);
    memory_free((float *)mesh->grid.heights);
    memory_free(mesh->points);
    memory_free(mesh->planes);
    memory_free(mesh);
}

uint64_t mesh_hash(const Mesh *mesh) { return mesh->hash; }

MeshKind mesh_kind(const Mesh *mesh) { return mesh->kind; }

size_t mesh_triangle_count(const Mesh *mesh) { return mesh->triangle_count; }

size_t mesh_bytes(const Mesh *mesh) {
    return sizeof *mesh + mesh->node_count * sizeof(Node) + mesh->leaf_count * sizeof(Leaf) +
           (size_t)mesh->grid.columns * mesh->grid.rows * sizeof(float) +
           mesh->point_count * sizeof(vec3s) +
           (mesh->planes ? mesh->triangle_count * sizeof(HullPlane) : 0);
}

void mesh_copy_triangles(const Mesh *mesh, vec3s *corners) {
    if (mesh->kind == MESH_HEIGHTFIELD) {
        grid_list_triangles(&mesh->grid, corners);
        return;
    }
    for (const Leaf *leaf = mesh->leaves; leaf < mesh->leaves + mesh->leaf_count; leaf++)
        for (int lane = 0; lane < LANES && !isnan(leaf->at[0][0][lane]); lane++)
            for (int corner = 0; corner < 3; corner++) *corners++ = leaf_corner(leaf, lane, corner);
}

void mesh_bounds(const Mesh *mesh, vec3s *min, vec3s *max) {
    *min = mesh->min;
    *max = mesh->max;
}
