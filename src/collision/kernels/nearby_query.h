/* What to gather near a character, and the cache that makes the next gather quicker. */
#pragma once

#include "collision/shapes/body.h"
#include "collision/shapes/capsule.h"

typedef struct NearbyQuery {
    Frame frame;
    bool aligned; /* may be set if the frame has the world's axes, which spares turning */
    /* In the frame. All that reaches into it is gathered, and perhaps more. Answers hold only for
     * shapes that stay inside it. */
    Capsule region;
    uint32_t layers;
    BodyId ignored, also_ignored;
    /* These only shape the cache, and may be left out. */
    const vec3s *velocity; /* in the world */
    const Capsule *shape;  /* in the frame: the capsules that the next few queries will be about */
    int capsule_count;
    float rewind; /* where to meet bodies that have moved: 0 at `pose`, 1 at `settled` */
} NearbyQuery;

#define CACHED_BODIES 8
#define CACHED_LEAVES 20

/* The box that a cache covers. Each corner has a number after it, so that it is one load. */
typedef struct CacheBounds {
    vec3s low;
    float padding; /* scales the margin that it was last filled with */
    vec3s high;
    uint32_t count; /* of what reaches into it; above the cache's size where that did not fit */
} CacheBounds;

/* The fixed bodies in a part of the world. */
typedef struct BodyCache {
    uint64_t stamp; /* of the space */
    CacheBounds covered;
    uint32_t nodes[CACHED_BODIES]; /* in the space's tree, in order of id */
} BodyCache;

/* The leaves in a part of one mesh. It is in the mesh's own coordinates, so it holds however the
 * body is turned or moved. */
typedef struct LeafCache {
    uint64_t mesh; /* its hash */
    CacheBounds covered;
    uint8_t cells[2][3][CACHED_LEAVES]; /* each leaf's bounds: [low or high][axis][slot] */
    uint32_t leaves[CACHED_LEAVES];
} LeafCache;

/* What is around one character. All zero is empty. It notices for itself when the space has changed
 * or is another one. */
typedef struct NearbyCache {
    BodyCache bodies;
    LeafCache leaves;
} NearbyCache;
