/* The triangles and solids that were gathered near a character. */
#pragma once

#include "collision/shapes/solid.h"
#include "collision/tree/entry.h"

/* Eight gathered triangles, in the query's frame. */
typedef struct Pack {
    Leaf corners;
    BodyId bodies[LANES];
    uint32_t triangles[LANES];
} Pack;

typedef ARRAY(const Entry *) NearBodies;

typedef struct Nearby {
    const struct Kernels *kernels;
    Pack *packs;
    size_t pack_capacity;
    size_t count; /* of triangles; the lanes after the last hold anything */
    ARRAY(Solid) solids;
    NearBodies bodies;
} Nearby;

/* Makes room for more packs. */
bool nearby_grow(Nearby *nearby);
