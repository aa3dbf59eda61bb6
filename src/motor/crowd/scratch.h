/* The memory that a crowd works in. None of it is state. */
#pragma once

#include "motor/dynamic/exchange.h"
#include "motor/give_way/give_way.h"
#include "motor/move/context.h"
#include "motor/neighbours/grid.h"
#include "motor/neighbours/piles.h"

/* Padded, so that no two threads write to one cache line. */
typedef struct Worker {
    MoveContext context;
    char padding[2 * CACHE_LINE];
} Worker;

typedef struct Rider {
    Motor *motor;
    const Motor *mount;
    size_t depth;       /* how many mounts are under it */
    CharacterId lowest; /* of those mounts */
} Rider;

typedef struct CrowdScratch {
    ARRAY(Worker) workers;    /* the first also does whatever is not done on threads */
    ARRAY(Rider) riders;      /* each after its mount */
    ARRAY(Motor *) pushed;    /* by bodies, and yet to pass that on */
    ARRAY(BodyId) held;       /* the bodies to hold back next */
    ARRAY(WaitRequest) waits; /* all that have been granted on this tick */
    Exchange exchange;
    Grid grid;
    GridHits hits;
    Piles piles;
    GiveWay give_way;
} CrowdScratch;
