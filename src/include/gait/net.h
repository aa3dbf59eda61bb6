/* Multiplayer: a world as a server, or as a client of one. It takes and gives packets, and knows no
 * socket. The transport may lose, repeat, delay and reorder them. docs/replication.md has the rest.
 */
#pragma once

#include "gait/value.h"

#ifdef __cplusplus
extern "C" {
#endif

#define GAIT_NET_MAX_PACKET 1200   /* bytes */
#define GAIT_NET_MAX_MESSAGE 65536 /* bytes, once encoded */

/* The other end of a connection. A server numbers its clients from 1, and reuses no number. */
typedef uint32_t GaitPeerId;
#define GAIT_NET_SERVER 1 /* a client's only peer */

typedef struct GaitNetDef {
    int max_clients;  /* of a server; 64 */
    double timeout;   /* seconds' worth of steps with no packet, after which a peer has left; 10 */
    double bandwidth; /* bit/s that a server sends each client, with UDP's headers; 150,000 */
} GaitNetDef;

GAIT_API GaitNetDef gait_net_def_default(void);

/* From now on, gait_world_step also applies the clients' input and makes their packets. `def` may
 * be NULL. */
GAIT_API GaitStatus gait_net_serve(GaitWorld *world, const GaitNetDef *def);

/* For a world that has been built as the server's was. From now on, gait_world_step predicts the
 * character that the server gives it, and shows the rest as the server has them. */
GAIT_API GaitStatus gait_net_join(GaitWorld *world, const GaitNetDef *def);

/* A server's transport has a new connection. GAIT_TOO_LARGE: the server is full. */
GAIT_API GaitStatus gait_net_accept(GaitWorld *world, GaitPeerId *out);

/* Ends a connection. The last packets for that peer tell it the reason, which may be NULL. */
GAIT_API GaitStatus gait_net_drop(GaitWorld *world, GaitPeerId peer, const char *reason);

/* Gives a client a character to control, or none for 0. GAIT_REFUSED: another client has it. */
GAIT_API GaitStatus gait_net_possess(GaitWorld *world, GaitPeerId peer, GaitCharacterId character);

/* Any bytes are safe. A packet that is malformed, or from no present peer, is ignored. */
GAIT_API GaitStatus gait_net_receive(GaitWorld *world, GaitPeerId peer, const void *bytes,
                                     size_t size);

typedef struct GaitPacket {
    GaitPeerId peer;
    size_t size; /* 0 when there are no more */
    uint8_t bytes[GAIT_NET_MAX_PACKET];
} GaitPacket;

/* Takes the next packet that is to be sent. Take them all after each step. */
GAIT_API GaitStatus gait_net_next_packet(GaitWorld *world, GaitPacket *out);

/* Sends plain data, which arrives once and in order. GAIT_TOO_LARGE: it is over
 * GAIT_NET_MAX_MESSAGE, or too much is waiting for that peer. */
GAIT_API GaitStatus gait_net_send(GaitWorld *world, GaitPeerId peer, GaitValue message);

typedef enum GaitNetEventType {
    GAIT_NET_NONE,      /* there are no more */
    GAIT_NET_JOINED,    /* the peer has answered, and speaks the same protocol */
    GAIT_NET_MESSAGE,   /* `value` is the message */
    GAIT_NET_POSSESSED, /* on a client: it now controls `character`, or none for 0 */
    GAIT_NET_LEFT,      /* `value` is the reason; on a server, `character` is the one that it had */
} GaitNetEventType;

typedef struct GaitNetEvent {
    GaitNetEventType type;
    GaitPeerId peer;
    GaitCharacterId character;
    GaitValue value; /* lasts as gait/value.h says */
} GaitNetEvent;

GAIT_API GaitStatus gait_net_next_event(GaitWorld *world, GaitNetEvent *out);

typedef struct GaitNetStatus {
    bool joined;
    GaitCharacterId character; /* that the client controls; or 0 */
    double round_trip;         /* seconds */
    /* On a client: multiply real time by this, to keep its clock just ahead of the server's. */
    double pace;
    /* The server's tick at which the client saw the others, when it made its latest input. */
    double seen_tick;
    uint64_t corrections;    /* on a client: how often its prediction has been wrong */
    double last_error;       /* on a client: metres by which the last of those moved it */
    uint64_t replayed_ticks; /* on a client */
    uint64_t missed_inputs;  /* on a server: ticks for which the client's input had not come */
    uint64_t bytes_sent, bytes_received, bad_packets;
} GaitNetStatus;

/* GAIT_STALE: a server has no such client. A client keeps its status after it has left. */
GAIT_API GaitStatus gait_net_status(GaitWorld *world, GaitPeerId peer, GaitNetStatus *out);

#ifdef __cplusplus
}
#endif
