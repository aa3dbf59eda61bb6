/* One motor's part in a tick. Every motor is prepared before any is moved. */
#pragma once

#include "motor/grid.h"
#include "motor/mover.h"

typedef struct Tick {
    const Crowd *crowd;
    double dt;
    uint64_t revision; /* of the space */
    bool has_movers;
    bool prepared;    /* whether this tick needed tick_prepare */
    const Grid *grid; /* NULL where no two characters collide */
} Tick;

/* Frees the motor from what it overlaps, and lets moving bodies carry and push it. */
void tick_prepare(const Tick *tick, Mover *mover, Motor *motor);

/* Turns and moves it by its intent. */
void tick_move(const Tick *tick, Mover *mover, Motor *motor);
