/* The memory in which move/character_planes.c builds the separating planes of a batch of motors. */
#pragma once

#include "motor/neighbours/neighbours.h"

/* A plane that one capsule must not cross, so as to keep off another character. */
typedef struct SeparatingPlane {
    vec3s normal; /* in the world */
    float offset; /* the separation, less how far the capsule's axis stands along the normal */
    vec3s point;  /* on that character, in the world, from the feet */
    int capsule;
    CharacterId character;
} SeparatingPlane;

typedef struct SeparatingPlanes {
    SeparatingPlane *items;
    size_t count;
} SeparatingPlanes;

/* The furthest that a motor may go in one tick, in metres. */
typedef struct MoveBounds {
    float travel; /* in any direction */
    float climb;  /* more, along gravity: up a step, or down to the ground */
} MoveBounds;

/* Of one motor with others. */
typedef struct Overlaps {
    vec3s depenetration; /* the move, in the world, that would undo its half of each */
    uint32_t count;      /* of pairs of capsules */
} Overlaps;

typedef struct BatchEntry {
    vec3s up;
    MoveBounds bounds;
    Overlaps overlaps;
    uint32_t first_plane, plane_count;
} BatchEntry;

/* All zero is empty. */
typedef struct PlaneBatch {
    Neighbours neighbours;
    ARRAY(SeparatingPlane) planes;        /* each entry's in turn */
    BatchEntry entries[GRID_MAX_QUERIES]; /* one for each query of `neighbours` */
} PlaneBatch;

/* Chooses characters to pass through. */
typedef struct ProxyFilter {
    bool (*ignores)(const Proxy *other, const void *data); /* NULL ignores none */
    const void *data;
} ProxyFilter;

static inline void plane_batch_free(PlaneBatch *batch) {
    neighbours_free(&batch->neighbours);
    memory_free(batch->planes.items);
}
