/* What the C API keeps for a world. None of it is part of the simulation. */
#pragma once

#include "gait/world.h"
#include "world/beams/drawn_beams.h"

#include <stdatomic.h>

typedef ARRAY(mat4s) Matrices;

/* Behind the last list of beams that was given out. */
typedef struct BeamBuffers {
    DrawnBeams drawn;
    BeamPoints points;
    ARRAY(GaitDrawnBeam) lines;
} BeamBuffers;

typedef struct Embedding {
    World **holder; /* a scene's, to clear when the world is destroyed; or NULL */
    /* For a scripting side that it may yet be given. */
    GaitFiles files;
    GaitLog log;
    bool keeps_models;
    /* A message in static storage that hides the world's `error`, or NULL. Unlike that, it can be
     * set by calls that many threads make at once. */
    _Atomic(const char *) static_error;
    Value result; /* the last string or table that was given out */

    bool interpolates; /* the host has drawn it, and so `previous` is kept */
    PreviousTick previous;
    ARRAY(GaitJoint) joints; /* of the last character to be drawn */
    Matrices skin;           /* likewise */
    BeamBuffers beams;
    ARRAY(struct PublicModel *) models;
    uint64_t last_model_id;
} Embedding;
