#include "net/peer.h"

#include "net/delta.h"

/* Seconds between corrections, however often a client is wrong or says so; and between those that
 * are only for a character within its reach. */
#define CORRECTION_INTERVAL 0.05
#define OUTDATED_INTERVAL 0.25

enum {
    TRANSPORT_HEAD = 40, /* bytes that IPv4, UDP and a thin transport add to a packet */
    MAX_DEBT = 4096,     /* bytes: a large correction goes at once, and is paid for afterwards */
    MAX_CREDIT = 2048,   /* bytes that are saved up, so that corrections seldom crowd proxies out */
    UPDATE_HEAD = 16,    /* bytes of an update's own numbers */
};

void peer_destroy(Peer *peer) {
    if (peer->proxies) proxy_sender_destroy(peer->proxies);
    link_free(&peer->connection.link);
    memory_free(peer->baseline.bytes.items);
    memory_free(peer);
}

void peer_restart(Peer *peer, bool waits) {
    memset(&peer->inputs, 0, sizeof peer->inputs);
    peer->inputs.current.is_waiting = waits;
    peer->lead = (LeadReport){0};
    peer->next.restarts = peer->is_wrong = true;
    peer->first_usable = peer->corrections_sent + 1;
}

typedef struct InputPacket {
    uint32_t corrections_handled;
    bool is_lost; /* it cannot go on from what it has */
    double seen_tick;
    int count;
    int64_t last_tick;
    Input inputs[INPUT_COPIES];
    Digest digest; /* of the last */
} InputPacket;

static bool read_input_packet(const World *world, const Peer *peer, Reader reader,
                              InputPacket *packet) {
    packet->corrections_handled = (uint32_t)read_at_most(&reader, peer->corrections_sent);
    packet->is_lost = read_u8(&reader);
    packet->seen_tick = (double)read_varint(&reader) / SEEN_TICK_PARTS;
    packet->count = (int)read_at_most(&reader, INPUT_COPIES);
    if (packet->count) {
        packet->last_tick = read_tick(&reader);
        for (int i = 0; i < packet->count; i++) {
            packet->inputs[i] = i ? packet->inputs[i - 1] : (Input){0};
            input_read(&reader, (int)world->names.actions.texts.count, &packet->inputs[i]);
        }
        digest_read(&reader, &packet->digest);
    }
    return !reader.failed && !reader_left(&reader);
}

static void keep_inputs(const World *world, Peer *peer, const InputPacket *packet) {
    int64_t now = world->state.tick;
    lead_report_add(&peer->lead, packet->last_tick - (now + 1));
    for (int i = 0; i < packet->count; i++) {
        int age = packet->count - 1 - i;
        BufferedInput *slot =
            input_buffer_add(&peer->inputs, now, packet->last_tick - age, &packet->inputs[i]);
        if (!slot) continue;
        slot->seen_tick = packet->seen_tick - age;
        if (age) continue;
        slot->digest = packet->digest;
        slot->corrected = packet->corrections_handled;
    }
}

bool peer_receive(World *world, Peer *peer, Reader packet, char reason[MAX_REASON]) {
    Connection *connection = &peer->connection;
    LinkHeader header;
    InputPacket read;
    Arrival arrival = connection_read(connection, PACKET_INPUT, &packet, &header, reason);
    if (arrival != ARRIVAL_NEW) return arrival == ARRIVAL_FAREWELL;
    if (!read_input_packet(world, peer, packet, &read)) {
        connection->status.bad_packets++;
        return false;
    }
    uint32_t tags[ACKNOWLEDGED_PACKETS];
    int count = link_accept(&connection->link, &header, endpoint_of(world)->now, tags);
    for (int i = 0; i < count; i++) proxy_sender_acknowledge(peer->proxies, tags[i]);
    connection_next_correction(world, connection, &packet);
    /* One that never greets the server must not keep its place. */
    if (connection->status.joined) connection->heard_at = endpoint_of(world)->now;
    if (read.corrections_handled > peer->corrections_handled)
        peer->corrections_handled = read.corrections_handled;
    if (!connection->status.character || read.corrections_handled < peer->first_usable)
        return false;
    if (read.is_lost && read.corrections_handled == peer->corrections_sent)
        peer->next.restarts = peer->is_wrong = true;
    if (read.count) keep_inputs(world, peer, &read);
    return false;
}

bool peer_is_due(const World *world, const Peer *peer) {
    return (endpoint_of(world)->now + peer->connection.id) % proxy_interval(world) == 0;
}

static void compare_prediction(World *world, Peer *peer, const BufferedInput *slot) {
    if (!slot->digest.count || slot->corrected != peer->corrections_sent) return;
    Digest truth;
    digest_take(world, &peer->group, world->state.tick, &truth);
    int agreed = digests_agree(&truth, &slot->digest);
    peer->is_wrong |= agreed < peer->group.essential;
    peer->is_outdated |= agreed < peer->group.count;
}

static bool groups_differ(const Group *a, const Group *b) {
    bool differ = a->count != b->count;
    for (int i = 0; i < a->count; i++) differ |= !group_has(b, a->ids[i]);
    return differ;
}

/* One is on its way at a time, so each can be the difference from the last. */
static bool needs_correction(const World *world, Peer *peer) {
    if (peer->corrections_handled != peer->corrections_sent) return false;
    int64_t since = endpoint_of(world)->now - peer->corrected_at;
    if (peer->is_wrong || peer->next.turns ||
        peer->action_count != world->names.actions.texts.count)
        return !peer->corrections_sent || since >= steps_in(world, CORRECTION_INTERVAL);
    return (peer->is_outdated || groups_differ(&peer->next.group, &peer->group)) &&
           since >= steps_in(world, OUTDATED_INTERVAL);
}

static void drop_removed(const World *world, Group *group) {
    Group kept = {0};
    for (int i = 0; i < group->count; i++) {
        if (!world_find_character(world, group->ids[i])) continue;
        kept.ids[kept.count++] = group->ids[i];
        kept.essential += i < group->essential;
    }
    *group = kept;
}

static void send_correction(World *world, Peer *peer) {
    Correction *next = &peer->next;
    int64_t now = endpoint_of(world)->now;
    Writer whole = {0}, delta = {0};
    drop_removed(world, &next->group);
    next->tick = world->state.tick;
    next->is_waiting = peer->inputs.current.is_waiting;
    next->follows_loss = peer->missed_at > peer->corrected_at;
    world_defer_failure(world, correction_write(world, next, &whole));
    delta_encode(reader_of_written(&peer->baseline), reader_of_written(&whole), &delta);
    if (whole.bytes.count > MAX_CORRECTION) {
        peer->connection.failure = "the character has too much state to send";
    } else if (!whole.failed && !delta.failed &&
               link_send(&peer->connection.link, MESSAGE_CORRECTION, reader_of_written(&delta))) {
        Writer old = peer->baseline;
        peer->baseline = whole, whole = old;
        peer->group = next->group;
        peer->action_count = world->names.actions.texts.count;
        peer->corrections_sent++;
        peer->corrected_at = now;
        peer->is_wrong = peer->is_outdated = next->restarts = next->turns = false;
    }
    memory_free(whole.bytes.items);
    memory_free(delta.bytes.items);
}

/* With the proxies, for a `budget` of bytes in all; or else with as much of the stream as fits. */
static size_t send_update(World *world, Peer *peer, double budget) {
    Endpoint *endpoint = endpoint_of(world);
    Writer *packet = &endpoint->packet;
    bool is_regular = budget > 0, has_proxies = is_regular && peer->proxies;
    connection_begin_packet(endpoint, &peer->connection, PACKET_UPDATE,
                            has_proxies ? ++peer->proxy_sequence : 0,
                            is_regular ? 0 : GAIT_NET_MAX_PACKET - PACKET_HEAD - UPDATE_HEAD);
    write_varint(packet, (uint64_t)world->state.tick);
    write_u8(packet, has_proxies);
    if (has_proxies) {
        lead_report_write(&peer->lead, packet);
        peer->lead = (LeadReport){0};
        trajectories_write(&peer->next.platforms, packet);
        /* However many platforms there are, the others must not stop altogether. */
        double used = (double)packet->bytes.count;
        double room =
            fmin(fmax(budget - TRANSPORT_HEAD - used, budget / 4), GAIT_NET_MAX_PACKET - used);
        proxy_sender_write(peer->proxies, peer->connection.status.character, peer->proxy_sequence,
                           (size_t)room, packet);
    }
    return TRANSPORT_HEAD + connection_end_packet(endpoint, &peer->connection);
}

/* The stream goes first. While that leaves a debt, the proxies get half of their share. */
static void send_packets(World *world, Peer *peer) {
    const Endpoint *endpoint = endpoint_of(world);
    while (peer->debt < MAX_DEBT && link_has_due_segments(&peer->connection.link, endpoint->now))
        peer->debt += (double)send_update(world, peer, 0);
    if (!peer_is_due(world, peer)) return;
    double share = endpoint->def.bandwidth / 8 * (double)proxy_interval(world) * world->tick_length;
    size_t sent = send_update(world, peer, share - fmin(fmax(peer->debt, 0), share / 2));
    peer->debt = fmax(-MAX_CREDIT, peer->debt + (double)sent - share);
}

void peer_send(World *world, Peer *peer) {
    const BufferedInput *slot = input_buffer_find(&peer->inputs, world->state.tick);
    if (slot && peer->connection.status.character) compare_prediction(world, peer, slot);
    if (peer->proxies && needs_correction(world, peer)) send_correction(world, peer);
    send_packets(world, peer);
}
