/* What a server and a client have in common: connections, the packets that wait for the transport,
 * and the events that wait for the host. */
#pragma once

#include "gait/net.h"
#include "net/link.h"
#include "world/state/world.h"

/* A packet's first byte. */
typedef enum PacketType { PACKET_FAREWELL = 1, PACKET_INPUT, PACKET_UPDATE } PacketType;

/* Of the reliable stream. */
typedef enum MessageKind { MESSAGE_HELLO, MESSAGE_USER, MESSAGE_CORRECTION } MessageKind;

/* Bytes that the start of a packet takes, besides its part of the stream. */
#define PACKET_HEAD 18

/* A tick that a client has on show is sent in these parts of one. */
#define SEEN_TICK_PARTS 16

typedef struct Connection {
    GaitPeerId id;
    Link link;
    GaitNetStatus status;
    const char *failure; /* why it has to be ended; NULL while it is well */
    uint64_t level;      /* what the other end's world held at first */
    int64_t heard_at;
    int packets_since_step;
    size_t unread;         /* bytes of its messages among the events */
    uint64_t unread_round; /* the endpoint's `event_round`, for which that holds */
} Connection;

/* Records, which are taken in the order in which they were written. */
typedef struct Queue {
    Writer writer;
    size_t taken; /* bytes */
} Queue;

typedef struct Endpoint {
    Replication replication; /* first, so that a world's is the endpoint */
    GaitNetDef def;
    int64_t now; /* how many steps there have been */
    Queue packets, events;
    uint64_t event_round; /* how often the host has taken every event */
    Writer packet;        /* the one that is being written */
} Endpoint;

static inline Endpoint *endpoint_of(const World *world) { return (Endpoint *)world->replication; }

/* In steps. */
static inline int64_t steps_in(const World *world, double seconds) {
    return (int64_t)ceil(seconds * world->state.tick_rate);
}

void endpoint_free(Endpoint *endpoint);

/* `data` is the encoded value of a message or a reason. */
void endpoint_add_event(Endpoint *endpoint, GaitNetEventType type, GaitPeerId peer,
                        CharacterId character, Reader data);
/* The value is owned. */
GaitNetEvent endpoint_next_event(Endpoint *endpoint);
void endpoint_next_packet(Endpoint *endpoint, GaitPacket *packet);

/* Into one that is all zero. It sends the greeting. */
GaitStatus connection_open(World *world, Connection *connection, GaitPeerId id, uint64_t level);

/* Gives the host the reason, and the other end what it is `told`, unless that is NULL. The link is
 * left to be freed. */
void connection_close(Endpoint *endpoint, Connection *connection, const char *reason,
                      const char *told);

/* At the start of each step. It sets `failure` if the other end has been silent for too long. */
void connection_step(World *world, Connection *connection);

/* Starts the endpoint's `packet`, with up to `room` bytes of the stream, and returns how many. */
size_t connection_begin_packet(Endpoint *endpoint, Connection *connection, PacketType type,
                               uint32_t tag, size_t room);
/* Returns its size. */
size_t connection_end_packet(Endpoint *endpoint, Connection *connection);

#define BROKEN_PROTOCOL "the protocol was broken"

/* The longest reason for leaving, with its zero. */
#define MAX_REASON 256

typedef enum Arrival { ARRIVAL_IGNORED, ARRIVAL_FAREWELL, ARRIVAL_NEW } Arrival;

/* Reads the start of a packet, or a farewell's reason. Only the counters change. */
Arrival connection_read(Connection *connection, PacketType expected, Reader *packet,
                        LinkHeader *header, char reason[MAX_REASON]);

/* Takes the messages that have come. Greetings and the host's are dealt with, and it returns true
 * for each correction. It sets `failure` at one that breaks the protocol. */
bool connection_next_correction(World *world, Connection *connection, Reader *message);
