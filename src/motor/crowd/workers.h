/* Provides a crowd's move contexts and its grid, making them when they are first needed. */
#pragma once

#include "motor/crowd/crowd.h"
#include "motor/crowd/scratch.h"

/* Makes the scratch if there is none. False if memory runs out. */
bool crowd_reserve_workers(Crowd *crowd, size_t count);

/* Whether any worker has run out of memory since this was last asked. */
bool crowd_take_memory_failure(const Crowd *crowd);

/* The grid of all characters as they stand now. NULL if memory runs out. */
const Grid *crowd_live_grid(Crowd *crowd);

static inline MoveContext *crowd_first_context(const Crowd *crowd) {
    return &crowd->scratch->workers.items[0].context;
}

/* Begins a move of one motor while the others stand still, which ends with grid_note_change. Bodies
 * are met as `rewind` says. NULL if memory runs out. */
MoveContext *crowd_begin_alone(Crowd *crowd, Motor *motor, float rewind);

/* That, between ticks, when it has yet to be carried through any move that a body has made. */
static inline MoveContext *crowd_begin_change(Crowd *crowd, Motor *motor) {
    return crowd_begin_alone(crowd, motor, 1);
}
