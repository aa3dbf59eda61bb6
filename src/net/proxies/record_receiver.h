/* Acts on the messages of a client's stream, each when the view comes to its tick. */
#pragma once

#include "proxies/stream.h"
#include "proxies/tracks.h"
#include "proxies/view_clock.h"

typedef struct RecordReceiver {
    InStream stream;
    Writer message; /* the next, if it has been taken and is waiting for its tick; or empty */
    Tick tick;      /* of the last that was acted on */
    uint32_t epoch; /* how many times the server has begun to describe everything */
    bool replaces_level;
    bool is_whole; /* the server has once finished doing so */
    CharacterId own;
    size_t max_mesh_bytes;
} RecordReceiver;

void record_receiver_free(RecordReceiver *receiver);

/* It stops at a message that fails, which changes nothing and is not tried again. */
GaitStatus record_receiver_run(RecordReceiver *receiver, World *world, ProxyTracks *tracks,
                               const ViewClock *clock);
