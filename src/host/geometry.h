/* Triangles held by OpenGL, in chunks that can be culled and sorted. */
#pragma once

#include "host/gl.h"
#include "import/model.h"

typedef struct Bounds {
    vec3s center, half_size;
} Bounds;

static inline Bounds bounds_between(vec3s min, vec3s max) {
    return (Bounds){glms_vec3_center(min, max), glms_vec3_scale(glms_vec3_sub(max, min), 0.5f)};
}

typedef struct Chunk {
    Bounds bounds; /* at rest, relative to the geometry's origin */
    size_t first_index, index_count;
    ModelMaterial material;
    GLuint texture; /* 0 if there is none */
    bool main;      /* its material is the one that most catches the eye */
} Chunk;

typedef struct Geometry {
    /* Taken off every vertex, so that a level modelled far from its own zero keeps its precision
     * on the way to the screen. Even numbers of metres, which leave the grid where it was. */
    vec3s origin;
    uint64_t hash;        /* of the vertices */
    size_t binding_count; /* 0 unless it is skinned */
    ARRAY(Chunk) chunks;
    ARRAY(GLuint) textures;
    GLuint vertex_array, buffers[2];
} Geometry;

/* NULL when memory runs out. */
Geometry *geometry_create(const Model *model);
void geometry_destroy(Geometry *geometry);

/* The geometry's vertex array must be bound. */
void chunk_draw(const Chunk *chunk);
