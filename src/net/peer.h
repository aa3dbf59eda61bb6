/* A server's side of one client: what it reads from that client's packets, and writes to it. */
#pragma once

#include "net/correction.h"
#include "net/endpoint.h"
#include "net/input_buffer.h"
#include "net/lead.h"
#include "proxies/sender.h"

typedef struct Peer {
    Connection connection; /* its status has the character */
    ProxySender *proxies;  /* NULL until it is given a character, or none */
    uint32_t proxy_sequence;
    InputBuffer inputs;
    LeadReport lead;
    double look_yaw, look_pitch; /* as the last tick left them */

    Correction next;  /* its group and its flags so far, and the platforms */
    bool is_wrong;    /* it needs that at once */
    bool is_outdated; /* it needs that some time, for a character that is only within its reach */
    Group group;      /* of the last one */
    Writer baseline;  /* the last one */
    size_t action_count; /* that it named */
    uint32_t corrections_sent, corrections_handled;
    uint32_t first_usable; /* its inputs count once it has handled so many */
    int64_t corrected_at, missed_at;

    double debt; /* bytes sent beyond its bandwidth; negative for those that it has to spare */
} Peer;

void peer_destroy(Peer *peer);

/* Its inputs so far are of no use. If it `waits`, its character does so for the next. */
void peer_restart(Peer *peer, bool waits);

/* True for a farewell, whose reason it gives. */
bool peer_receive(World *world, Peer *peer, Reader packet, char reason[MAX_REASON]);

/* Whether this step has its regular packet. The peers take turns. */
bool peer_is_due(const World *world, const Peer *peer);

/* After a tick: compares its prediction, corrects it if need be, and makes its packets. */
void peer_send(World *world, Peer *peer);
