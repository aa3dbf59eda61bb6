/* The memory that a crowd works in. None of it is state. */
#pragma once

#include "motor/grid.h"
#include "motor/mover.h"

/* Padded, so that no two threads write to one cache line. */
typedef struct Worker {
    Mover mover;
    char padding[2 * CACHE_LINE];
} Worker;

typedef struct Rider {
    Motor *motor;
    size_t depth; /* how many mounts are under it */
} Rider;

struct CrowdScratch {
    ARRAY(Worker) workers; /* the first also does whatever is not done on threads */
    ARRAY(Rider) riders;   /* each after its mount */
    ARRAY(Motor *) shoves;
    ARRAY(BodyId) held;      /* the bodies to hold back next */
    ARRAY(Motor *) blockers; /* those that a body has waited for on this tick */
    Grid grid;
    Finds finds;
};

/* Makes the scratch if there is none. False if memory runs out. */
bool crowd_hire_workers(Crowd *crowd, size_t count);

/* The grid of all characters as they stand now. NULL if memory runs out. */
const Grid *crowd_live_grid(Crowd *crowd);

static inline Mover *crowd_first_mover(const Crowd *crowd) {
    return &crowd->scratch->workers.items[0].mover;
}
