/* A world as the authority for its clients. */
#pragma once

#include "net/peer.h"

typedef struct Server {
    Endpoint endpoint;
    ARRAY(Peer *) peers; /* in order of id */
    GaitPeerId last_peer;
    int64_t tick; /* the world's, as the last step left it */
    ProxySource *proxies;
} Server;

static inline Server *server_of(const World *world) { return (Server *)world->replication; }

/* For a world with no role, and a `def` that has been checked. */
GaitStatus server_start(World *world, const GaitNetDef *def);

/* NULL if there is none. */
Peer *server_find_peer(const World *world, GaitPeerId id);

GaitStatus server_accept(World *world, GaitPeerId *out);
void server_drop(World *world, Peer *peer, const char *reason, bool is_silent);
/* `character` may be NULL. */
GaitStatus server_possess(World *world, Peer *peer, Character *character);
void server_receive(World *world, Peer *peer, Reader packet);
