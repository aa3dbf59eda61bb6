#include "net/operations.h"

#include "net/client.h"
#include "net/client_packets.h"
#include "net/server.h"
#include "world/tick.h"

static const Field def_fields[] = {
    FIELD(GaitNetDef, max_clients, FIELD_INT, .min = 1, .max = 1024),
    FIELD(GaitNetDef, timeout, FIELD_DOUBLE, .min = 0.1, .max = 3600),
    FIELD(GaitNetDef, bandwidth, FIELD_DOUBLE, .min = 50000, .max = 1e7),
};
const FieldTable net_def_fields = FIELD_TABLE(def_fields);

#define CHECK(operation)                                                                           \
    do {                                                                                           \
        GaitStatus checked_ = (operation);                                                         \
        if (checked_) return checked_;                                                             \
    } while (0)

static GaitStatus check_role(World *world) {
    return world->replication
               ? GAIT_OK
               : world_fail(world, GAIT_REFUSED, "the world is neither a server nor a client");
}

static GaitStatus check_server(World *world, const char *what) {
    if (!world->replication || world_is_client(world))
        return world_fail(world, GAIT_REFUSED, "%s: the world is not a server", what);
    return world_check_between_ticks(world, what);
}

static GaitStatus find_connection(World *world, GaitPeerId id, Connection **out) {
    CHECK(check_role(world));
    if (world_is_client(world)) {
        *out = id == GAIT_NET_SERVER ? &client_of(world)->connection : NULL;
    } else {
        Peer *peer = server_find_peer(world, id);
        *out = peer ? &peer->connection : NULL;
    }
    if (*out) return GAIT_OK;
    world_fail(world, GAIT_STALE, "there is no peer %u", id);
    return GAIT_STALE;
}

GaitStatus net_start(World *world, const GaitNetDef *def, bool is_client) {
    CHECK(world_check_between_ticks(world, is_client ? "join" : "serve"));
    if (world->replication)
        return world_fail(world, GAIT_REFUSED, "the world is a server or a client already");
    FOR_EACH_FIELD(field, net_def_fields) {
        Value value = field_load(field, def);
        CHECK(field_check_in(field, &value, &value, NULL, world_error(world)));
    }
    return (is_client ? client_start : server_start)(world, def);
}

GaitStatus net_accept(World *world, GaitPeerId *out) {
    CHECK(check_server(world, "accept"));
    return server_accept(world, out);
}

GaitStatus net_drop(World *world, GaitPeerId peer, const char *reason) {
    Connection *connection;
    CHECK(find_connection(world, peer, &connection));
    CHECK(world_check_between_ticks(world, "drop"));
    if (!reason) reason = world_is_client(world) ? "the client left" : "dropped by the server";
    if (world_is_client(world))
        client_leave(world, reason, reason);
    else
        server_drop(world, (Peer *)connection, reason, false);
    return GAIT_OK;
}

GaitStatus net_possess(World *world, GaitPeerId peer, Character *character) {
    Connection *connection;
    CHECK(check_server(world, "possess"));
    CHECK(find_connection(world, peer, &connection));
    return server_possess(world, (Peer *)connection, character);
}

GaitStatus net_receive(World *world, GaitPeerId peer, const void *bytes, size_t size) {
    CHECK(check_role(world));
    CHECK(world_check_between_ticks(world, "receive"));
    if (!world_is_client(world)) {
        Peer *found = server_find_peer(world, peer);
        if (found) server_receive(world, found, reader_of(bytes, size));
        return GAIT_OK;
    }
    const Client *client = client_of(world);
    char reason[MAX_REASON];
    if (peer != GAIT_NET_SERVER || client->has_left) return GAIT_OK;
    if (client_read_packet(world, reader_of(bytes, size), reason))
        client_leave(world, reason, NULL);
    else if (client->connection.failure)
        client_leave(world, client->connection.failure, client->connection.failure);
    return GAIT_OK;
}

GaitStatus net_next_packet(World *world, GaitPacket *out) {
    CHECK(check_role(world));
    endpoint_next_packet(endpoint_of(world), out);
    return GAIT_OK;
}

GaitStatus net_send(World *world, GaitPeerId peer, const Value *message) {
    Connection *connection;
    CHECK(find_connection(world, peer, &connection));
    if (world_is_client(world) && client_of(world)->has_left)
        return world_fail(world, GAIT_STALE, "send: the client has left");
    Writer encoded = {0};
    GaitStatus status = GAIT_OK;
    write_value(&encoded, message);
    if (encoded.failed)
        status = GAIT_NO_MEMORY;
    else if (encoded.bytes.count > GAIT_NET_MAX_MESSAGE)
        status = world_fail(world, GAIT_TOO_LARGE, "send: a message may take %d bytes, not %zu",
                            GAIT_NET_MAX_MESSAGE, encoded.bytes.count);
    else if (!link_send(&connection->link, MESSAGE_USER, reader_of_written(&encoded)))
        status = world_fail(world, GAIT_TOO_LARGE, "send: too much is waiting to be sent");
    memory_free(encoded.bytes.items);
    return status;
}

GaitStatus net_next_event(World *world, GaitNetEvent *out) {
    CHECK(check_role(world));
    *out = endpoint_next_event(endpoint_of(world));
    return GAIT_OK;
}

GaitStatus net_status(World *world, GaitPeerId peer, GaitNetStatus *out) {
    Connection *connection;
    CHECK(find_connection(world, peer, &connection));
    *out = connection->status;
    return GAIT_OK;
}
