#include "net/endpoint.h"

#include "world/snapshot/format.h"

#include <xxhash.h>

/* Raise it for any change to what packets hold. A greeting always begins with it. */
#define PROTOCOL 1

enum {
    FAREWELL_COPIES = 3,
    MAX_PACKETS_PER_STEP = 64,     /* from one peer: a second's worth may have waited for a stall */
    MAX_UNREAD = 1024 * 1024,      /* bytes of one peer's messages that the host has yet to take */
    MAX_WAITING_PACKETS = 1 << 22, /* bytes; a host that takes none loses the rest */
    EVENT_HEAD = 13,               /* bytes */
};

void endpoint_free(Endpoint *endpoint) {
    void *blocks[] = {endpoint->packets.writer.bytes.items, endpoint->events.writer.bytes.items,
                      endpoint->packet.bytes.items, endpoint->replication.events.items,
                      endpoint->replication.offsets.items};
    for (size_t i = 0; i < COUNT_OF(blocks); i++) memory_free(blocks[i]);
}

/* Makes room for a whole record, so that none is ever cut short. */
static bool queue_reserve(Queue *queue, size_t size) {
    if (queue->taken > queue->writer.bytes.count / 2) {
        writer_drop_first(&queue->writer, queue->taken);
        queue->taken = 0;
    }
    return array_reserve(&queue->writer.bytes, queue->writer.bytes.count + size);
}

static Reader queue_rest(const Queue *queue) {
    Reader rest = reader_of_written(&queue->writer);
    if (queue->taken) read_span(&rest, queue->taken);
    return rest;
}

static void queue_take_up_to(Queue *queue, Reader rest) {
    queue->taken = queue->writer.bytes.count - reader_left(&rest);
}

void endpoint_add_event(Endpoint *endpoint, GaitNetEventType type, GaitPeerId peer,
                        CharacterId character, Reader data) {
    Writer *writer = &endpoint->events.writer;
    if (!queue_reserve(&endpoint->events, EVENT_HEAD + reader_left(&data))) return;
    write_u8(writer, (uint8_t)type);
    write_u32(writer, peer);
    write_u32(writer, character);
    write_u32(writer, (uint32_t)reader_left(&data));
    write_unread(writer, data);
}

GaitNetEvent endpoint_next_event(Endpoint *endpoint) {
    Reader rest = queue_rest(&endpoint->events);
    GaitNetEvent event = {.type = (GaitNetEventType)read_u8(&rest)};
    event.peer = read_u32(&rest);
    event.character = read_u32(&rest);
    Reader data = read_section(&rest);
    if (reader_left(&data)) event.value = read_value(&data);
    queue_take_up_to(&endpoint->events, rest);
    endpoint->event_round += !reader_left(&rest);
    return event;
}

void endpoint_next_packet(Endpoint *endpoint, GaitPacket *packet) {
    Reader rest = queue_rest(&endpoint->packets);
    packet->peer = read_u32(&rest);
    packet->size = read_u32(&rest);
    read_bytes(&rest, packet->bytes, packet->size);
    queue_take_up_to(&endpoint->packets, rest);
}

size_t connection_begin_packet(Endpoint *endpoint, Connection *connection, PacketType type,
                               uint32_t tag, size_t room) {
    writer_clear(&endpoint->packet);
    write_u8(&endpoint->packet, (uint8_t)type);
    return link_write(&connection->link, endpoint->now, tag, room, &endpoint->packet);
}

size_t connection_end_packet(Endpoint *endpoint, Connection *connection) {
    Queue *queue = &endpoint->packets;
    size_t size = endpoint->packet.bytes.count;
    if (endpoint->packet.failed || size > GAIT_NET_MAX_PACKET ||
        queue->writer.bytes.count - queue->taken > MAX_WAITING_PACKETS ||
        !queue_reserve(queue, size + 2 * sizeof(uint32_t)))
        return 0;
    write_u32(&queue->writer, connection->id);
    write_u32(&queue->writer, (uint32_t)size);
    write_unread(&queue->writer, reader_of_written(&endpoint->packet));
    connection->status.bytes_sent += size;
    return size;
}

static uint64_t layouts_hash(World *world) {
    return own_layouts(world) ? XXH3_64bits(world->layouts.bytes.items, world->layouts.bytes.count)
                              : 0;
}

GaitStatus connection_open(World *world, Connection *connection, GaitPeerId id, uint64_t level) {
    Endpoint *endpoint = endpoint_of(world);
    Writer *hello = &endpoint->packet;
    connection->id = id;
    connection->heard_at = endpoint->now;
    connection->status.pace = 1;
    writer_clear(hello);
    write_u32(hello, PROTOCOL);
    write_u64(hello, layouts_hash(world));
    write_double(hello, world->state.tick_rate);
    write_u64(hello, level);
    return !hello->failed && link_send(&connection->link, MESSAGE_HELLO, reader_of_written(hello))
               ? GAIT_OK
               : GAIT_NO_MEMORY;
}

void connection_close(Endpoint *endpoint, Connection *connection, const char *reason,
                      const char *told) {
    Writer *packet = &endpoint->packet;
    writer_clear(packet);
    Value text = gait_string(reason);
    write_value(packet, &text);
    endpoint_add_event(endpoint, GAIT_NET_LEFT, connection->id, connection->status.character,
                       reader_of_written(packet));
    connection->status.joined = false;
    if (!told) return;
    size_t length = strlen(told);
    writer_clear(packet);
    write_u8(packet, PACKET_FAREWELL);
    write_bytes(packet, told, length < MAX_REASON ? length : MAX_REASON - 1);
    for (int i = 0; i < FAREWELL_COPIES; i++) connection_end_packet(endpoint, connection);
}

void connection_step(World *world, Connection *connection) {
    const Endpoint *endpoint = endpoint_of(world);
    connection->packets_since_step = 0;
    connection->status.round_trip = connection->link.round_trip * world->tick_length;
    if (endpoint->now - connection->heard_at > steps_in(world, endpoint->def.timeout))
        connection->failure = "timed out";
}

/* A host is likely to print it, so it is left no control characters. */
static void read_reason(Reader *packet, char reason[MAX_REASON]) {
    size_t length = reader_left(packet) < MAX_REASON ? reader_left(packet) : MAX_REASON - 1;
    read_bytes(packet, reason, length);
    reason[length] = '\0';
    for (size_t i = 0; i < length; i++)
        if ((uint8_t)reason[i] < ' ' || reason[i] == '\x7f') reason[i] = ' ';
}

Arrival connection_read(Connection *connection, PacketType expected, Reader *packet,
                        LinkHeader *header, char reason[MAX_REASON]) {
    connection->status.bytes_received += reader_left(packet);
    if (connection->packets_since_step == MAX_PACKETS_PER_STEP) return ARRIVAL_IGNORED;
    connection->packets_since_step++;
    packet->failed |= reader_left(packet) > GAIT_NET_MAX_PACKET;
    uint8_t type = read_u8(packet);
    if (type == PACKET_FAREWELL) {
        read_reason(packet, reason);
        return ARRIVAL_FAREWELL;
    }
    packet->failed |= type != expected;
    *header = link_read(&connection->link, packet);
    connection->status.bad_packets += packet->failed;
    return !packet->failed && link_is_new(&connection->link, header) ? ARRIVAL_NEW
                                                                     : ARRIVAL_IGNORED;
}

static const char *read_hello(World *world, Connection *connection, Reader hello) {
    if (read_u32(&hello) != PROTOCOL || read_u64(&hello) != layouts_hash(world))
        return "the server and the client have different releases of Gait";
    if (read_double(&hello, INFINITY) != world->state.tick_rate)
        return "the server and the client have different tick rates";
    connection->level = read_u64(&hello);
    if (hello.failed) return BROKEN_PROTOCOL;
    connection->status.joined = true;
    endpoint_add_event(endpoint_of(world), GAIT_NET_JOINED, connection->id, 0, (Reader){0});
    return NULL;
}

/* Passing over it first takes no memory, and shows that its counts are true. */
static bool is_one_value(Reader message) {
    Reader skipped = message;
    skip_value(&skipped);
    if (skipped.failed || reader_left(&skipped)) return false;
    Value value = read_value(&message);
    value_free(&value);
    return !message.failed;
}

static const char *keep_message(Endpoint *endpoint, Connection *connection, Reader message) {
    if (reader_left(&message) > GAIT_NET_MAX_MESSAGE || !is_one_value(message))
        return BROKEN_PROTOCOL;
    if (connection->unread_round != endpoint->event_round) connection->unread = 0;
    connection->unread_round = endpoint->event_round;
    connection->unread += EVENT_HEAD + reader_left(&message);
    if (connection->unread > MAX_UNREAD) return "messages came faster than they were read";
    endpoint_add_event(endpoint, GAIT_NET_MESSAGE, connection->id, 0, message);
    return NULL;
}

bool connection_next_correction(World *world, Connection *connection, Reader *message) {
    uint8_t kind;
    while (!connection->failure && link_next_message(&connection->link, &kind, message)) {
        if (!connection->status.joined)
            connection->failure =
                kind == MESSAGE_HELLO ? read_hello(world, connection, *message) : BROKEN_PROTOCOL;
        else if (kind == MESSAGE_USER)
            connection->failure = keep_message(endpoint_of(world), connection, *message);
        else if (kind == MESSAGE_CORRECTION && world_is_client(world))
            return true;
        else
            connection->failure = BROKEN_PROTOCOL;
    }
    if (!connection->failure && message->failed) connection->failure = BROKEN_PROTOCOL;
    return false;
}
