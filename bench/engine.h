/* The queries that are timed from C, as each library does them. Lua passes an Engine's address. */
#pragma once

#include <lauxlib.h>
#include <stddef.h>
#include <stdint.h>

#define SWEPT_RADIUS 0.35f
#define SWEPT_HALF_AXIS 0.55f

typedef struct Triangles {
    const float *vertices; /* three for each, and one to spare after the last */
    const uint32_t *indices;
    size_t vertex_count, count;
} Triangles;

/* From two arguments in a row: the packed vertices, then the packed indices. */
static inline Triangles triangles_at(lua_State *L, int index) {
    Triangles triangles;
    triangles.vertices = (const float *)luaL_checklstring(L, index, &triangles.vertex_count);
    triangles.indices = (const uint32_t *)luaL_checklstring(L, index + 1, &triangles.count);
    triangles.vertex_count /= 3 * sizeof(float);
    triangles.count /= 3 * sizeof(uint32_t);
    return triangles;
}

typedef struct Probe {
    float origin[3], direction[3], distance;
} Probe;

/* Returns the distance to the first hit, or a negative number. */
typedef float Cast(void *scene, const Probe *probe);

typedef struct Engine {
    void *(*build)(const Triangles *triangles); /* NULL on failure */
    void (*destroy)(void *scene);
    Cast *ray;
    Cast *sweep; /* of an upright capsule centred on the origin; may be NULL */
} Engine;
