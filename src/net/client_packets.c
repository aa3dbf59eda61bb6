#include "net/client_packets.h"

#include "net/delta.h"

/* A digest is sent for one tick in so many. */
#define DIGEST_INTERVAL 2

static bool read_actions(World *world, Client *client, Reader names) {
    for (client->action_count = 0; reader_left(&names) && !names.failed;) {
        if (client->action_count == MAX_ACTIONS) return false;
        client->actions[client->action_count++] = read_name_index(&names, &world->names.actions);
    }
    return !names.failed;
}

/* A server waits for each to be handled before it sends the next. */
static bool read_correction(World *world, Client *client, Reader delta) {
    Writer whole = {0};
    bool is_sound =
        client->corrections_received == client->corrections_handled &&
        delta_decode(reader_of_written(&client->received), delta, MAX_CORRECTION, &whole);
    memory_free(client->received.bytes.items);
    client->received = whole;
    client->corrections_received++;
    return is_sound && correction_read(world, reader_of_written(&whole), &client->correction) &&
           read_actions(world, client, client->correction.actions);
}

/* False, with nothing changed, if it is malformed. */
static bool read_update(Client *client, const LinkHeader *header, Reader packet) {
    int64_t tick = read_tick(&packet);
    bool has_proxies = read_u8(&packet);
    if (packet.failed) return false;
    if (has_proxies) {
        Trajectories platforms;
        LeadReport lead = lead_report_read(&packet);
        trajectories_read(&packet, tick, &platforms);
        if (packet.failed || proxies_read(client->proxies, packet)) return false;
        client->platforms = platforms;
        client->has_new_platforms = true;
        client->is_lost |= !pacing_hear(&client->pacing, lead, header->acknowledged);
    }
    client->server_tick = tick;
    return true;
}

bool client_read_packet(World *world, Reader packet, char reason[MAX_REASON]) {
    Client *client = client_of(world);
    Connection *connection = &client->connection;
    LinkHeader header;
    Arrival arrival = connection_read(connection, PACKET_UPDATE, &packet, &header, reason);
    if (arrival != ARRIVAL_NEW) return arrival == ARRIVAL_FAREWELL;
    /* What one that has been overtaken says of the world is out of date. It counts as lost, unless
     * it has only a part of the stream. */
    if (header.sequence < connection->link.received) {
        if (!header.segment_count) return false;
    } else if (read_update(client, &header, packet)) {
        connection->heard_at = client->endpoint.now;
    } else {
        connection->status.bad_packets++;
        return false;
    }
    uint32_t tags[ACKNOWLEDGED_PACKETS];
    link_accept(&connection->link, &header, client->endpoint.now, tags);
    while (connection_next_correction(world, connection, &packet))
        if (!read_correction(world, client, packet)) connection->failure = BROKEN_PROTOCOL;
    return false;
}

static void write_inputs(Client *client, int count, Writer *writer) {
    static const Input at_rest = {0};
    Prediction *prediction = &client->prediction;
    write_u8(writer, (uint8_t)count);
    if (!count) return;
    write_varint(writer, (uint64_t)prediction->tick);
    const Input *before = &at_rest;
    for (int64_t tick = prediction->tick - count + 1; tick <= prediction->tick; tick++) {
        const Input *input = &prediction_at(prediction, tick)->input;
        input_write(before, input, client->actions, client->action_count, writer);
        before = input;
    }
    const Digest *result = &prediction_at(prediction, prediction->tick)->result;
    digest_write(prediction->tick % DIGEST_INTERVAL ? &(Digest){0} : result, writer);
}

/* With fewer copies of its inputs, if so many actions are changing that they do not all fit. */
static void write_body(World *world, Client *client, Writer *body) {
    const Prediction *prediction = &client->prediction;
    int64_t live = prediction_player(prediction, world) && !client->is_lost
                       ? prediction->tick + 1 - prediction->first_live
                       : 0;
    double seen = fmax(0, fmin(proxies_view_tick(client->proxies), (double)MAX_TICK));
    for (int count = live < 0 ? 0 : live < INPUT_COPIES ? (int)live : INPUT_COPIES;; count--) {
        writer_clear(body);
        write_varint(body, client->corrections_handled);
        write_u8(body, client->is_lost);
        write_varint(body, (uint64_t)(seen * SEEN_TICK_PARTS));
        write_inputs(client, count, body);
        if (!count || body->bytes.count <= GAIT_NET_MAX_PACKET - PACKET_HEAD) return;
    }
}

void client_send_packet(World *world) {
    Client *client = client_of(world);
    Endpoint *endpoint = &client->endpoint;
    Writer *body = &world->scratch;
    write_body(world, client, body);
    connection_begin_packet(endpoint, &client->connection, PACKET_INPUT, 0,
                            GAIT_NET_MAX_PACKET - PACKET_HEAD - body->bytes.count);
    write_unread(&endpoint->packet, reader_of_written(body));
    connection_end_packet(endpoint, &client->connection);
}
