/* The memory in which fences.c puts up the fences of a run of motors. */
#pragma once

#include "motor/neighbours/neighbours.h"

/* A plane that one capsule must not cross, so as to keep off another character. */
typedef struct Fence {
    vec3s normal; /* in the world */
    float offset; /* the slack, less how far the capsule's axis stands along the normal */
    vec3s point;  /* on that character, in the world, from the feet */
    int capsule;
    CharacterId character;
} Fence;

typedef struct Fences {
    Fence *items;
    size_t count;
} Fences;

/* One motor's move in a tick, and what follows from it. */
typedef struct Allowance {
    vec3s up;
    float travel, climb; /* as for fences_for_tick */
    vec3s parting;
    uint32_t first_fence, fence_count;
} Allowance;

/* All zero is empty. */
typedef struct Fencing {
    Neighbours neighbours;
    ARRAY(Fence) fences;                     /* each seeker's in turn */
    Allowance allowances[GRID_MAX_SEARCHES]; /* by seeker */
} Fencing;

static inline void fencing_free(Fencing *fencing) {
    neighbours_free(&fencing->neighbours);
    memory_free(fencing->fences.items);
}
