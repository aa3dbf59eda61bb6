/* The memory in which separating planes.c puts up the separating planes of a run of motors. */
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

/* One motor's move in a tick, and what follows from it. */
typedef struct Allowance {
    vec3s up;
    float travel, climb; /* as for separate_for_tick */
    vec3s parting;
    uint32_t first_plane, plane_count;
} Allowance;

/* All zero is empty. */
typedef struct SeparationBatch {
    Neighbours neighbours;
    ARRAY(SeparatingPlane) separating;       /* each query's in turn */
    Allowance allowances[GRID_MAX_SEARCHES]; /* by query */
} SeparationBatch;

static inline void separation_batch_free(SeparationBatch *batch) {
    neighbours_free(&batch->neighbours);
    memory_free(batch->separating.items);
}
