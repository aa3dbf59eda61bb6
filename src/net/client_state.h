/* All that a client keeps. */
#pragma once

#include "net/endpoint.h"
#include "net/lead.h"
#include "net/prediction.h"
#include "proxies/receiver.h"

typedef struct Client {
    Endpoint endpoint;
    Connection connection;
    bool has_left;
    Proxies *proxies;
    int64_t server_tick;    /* of the newest packet */
    Trajectories platforms; /* as that has them */
    bool has_new_platforms;

    Writer received;       /* the last correction's bytes */
    Correction correction; /* read from those */
    uint32_t corrections_received, corrections_handled;
    bool is_lost; /* it needs a correction from which to start afresh */
    uint64_t bindings_hash;
    int actions[MAX_ACTIONS]; /* this world's index for each of the server's */
    int action_count;

    Prediction prediction;
    Pacing pacing;
    Value taken[MAX_PREDICTED + MAX_PLATFORMS]; /* what it has taken over from the proxies */
    int taken_count;
} Client;

static inline Client *client_of(const World *world) { return (Client *)world->replication; }
