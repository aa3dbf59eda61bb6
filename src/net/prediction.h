/* On a client: runs its character ahead of the server, with its mounts and its platforms, and runs
 * those again from a correction. Each tick is an isolated step, so nothing else takes part. */
#pragma once

#include "net/announcer.h"
#include "net/correction.h"
#include "net/input.h"
#include "net/platforms.h"

/* The most ticks that a correction can go back. */
#define PREDICTED_TICKS 256

typedef struct PredictedTick {
    Input input;
    Digest result;
} PredictedTick;

/* All zero predicts nothing. */
typedef struct Prediction {
    Group group;
    Platforms platforms;
    int64_t tick;       /* the last that has been run */
    int64_t first_tick; /* the first that it has an input for */
    int64_t first_live; /* since which every input is the player's, and is to be sent */
    PredictedTick ticks[PREDICTED_TICKS];
    Clock world_clock; /* as the tick that is being run has it */
    Announcer announcer;
    uint64_t replayed_ticks;
} Prediction;

static inline PredictedTick *prediction_at(Prediction *prediction, int64_t tick) {
    return &prediction->ticks[tick % PREDICTED_TICKS];
}

/* NULL unless it is predicting a character that the world still has. */
Character *prediction_player(const Prediction *prediction, const World *world);

/* One tick, with the input that the player has waiting. */
GaitStatus prediction_advance(Prediction *prediction, World *world);

/* Ticks for which the server will have had no input, as it will guess them. */
GaitStatus prediction_skip(Prediction *prediction, World *world, int ticks);

/* Its part as the replication's `rotate_cameras`. */
void prediction_rotate_cameras(Prediction *prediction, World *world);

/* Whether it has the inputs with which to go on from there. */
bool prediction_can_replay(const Prediction *prediction, const Correction *correction);

typedef struct Verdict {
    bool was_wrong; /* about the player, or what it rides */
    double metres;  /* by which the player has been moved */
} Verdict;

/* The world has to have all of the correction's group. It replays its inputs if it can, and
 * otherwise starts afresh and runs to `start_tick`. After a failure it must be given another
 * correction. */
GaitStatus prediction_correct(Prediction *prediction, World *world, const Correction *correction,
                              int64_t start_tick, Verdict *verdict);
