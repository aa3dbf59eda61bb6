/* One motor's part in a tick. Every motor is prepared before any is moved. */
#pragma once

#include "motor/crowd/crowd.h"
#include "motor/move/context.h"

typedef struct Tick {
    Crowd *crowd;
    Motor *const *motors; /* those that take part, in order of id */
    size_t count;
    double dt;
    uint64_t revision; /* of the space */
    bool has_moving_bodies, characters_collide;
    bool prepared;    /* whether this tick needed tick_prepare */
    const Grid *grid; /* NULL where no two characters collide */
} Tick;

/* Frees the motor from what it overlaps, and lets moving bodies carry and push it. */
void tick_prepare(const Tick *tick, MoveContext *context, Motor *motor);

/* The second half of that, for when the bodies' moves have been changed and it has been undone. */
void tick_carry(const Tick *tick, MoveContext *context, Motor *motor);

static inline bool tick_is_whole(const Tick *tick) {
    return tick->count == tick->crowd->motors.count;
}

static inline bool tick_includes(const Tick *tick, const Motor *motor) {
    size_t index = motors_index(tick->motors, tick->count, motor->id);
    return index < tick->count && tick->motors[index] == motor;
}

/* Turns and moves it by its intent. */
void tick_move(const Tick *tick, MoveContext *context, Motor *motor);
