/* Triangles held by OpenGL, in chunks that can be culled and sorted. */
#pragma once

#include "host/bounds.h"
#include "host/gl.h"
#include "import/model.h"

typedef struct Chunk {
    Bounds bounds; /* at rest, relative to the geometry's origin */
    size_t first_index, index_count;
    vec3s color; /* sRGB */
    AlphaMode alpha_mode;
    float alpha, alpha_cutoff;
    bool double_sided;
    GLuint texture; /* 0 if there is none */
    bool main;      /* its material is the one that most catches the eye */
} Chunk;

typedef struct Geometry {
    /* Taken off every vertex, so that a level modelled far from its own zero keeps its precision
     * on the way to the screen. Even numbers of metres, which leave the grid where it was. */
    vec3s origin;
    Bounds bounds;        /* of all its chunks */
    uint64_t hash;        /* of the vertices */
    size_t binding_count; /* 0 unless it is skinned */
    ARRAY(Chunk) chunks;
    bool has_blended_chunks;
    ARRAY(GLuint) textures;
    GLuint vertex_array, buffers[2];
} Geometry;

/* NULL when memory runs out. */
Geometry *geometry_create(const Model *model);
void geometry_destroy(Geometry *geometry);

/* The geometry's vertex array must be bound. */
void chunk_draw(const Chunk *chunk);
