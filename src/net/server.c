#include "net/server.h"

#include "net/relevance.h"
#include "proxies/rewind.h"
#include "world/camera/views.h"
#include "world/tick.h"

/* Bytes. While the host leaves so many events unread, no one else may join and add to them. */
#define MAX_UNREAD_EVENTS (1 << 24)

#define FOR_EACH_PEER(peer, world)                                                                 \
    for (size_t index_ = 0; index_ < server_of(world)->peers.count; index_++)                      \
        for (Peer * (peer) = server_of(world)->peers.items[index_]; peer; (peer) = NULL)

static size_t peer_index(const Server *server, GaitPeerId id) {
    return LOWER_BOUND(i, server->peers.count, server->peers.items[i]->connection.id < id);
}

Peer *server_find_peer(const World *world, GaitPeerId id) {
    const Server *server = server_of(world);
    size_t index = peer_index(server, id);
    bool found = index < server->peers.count && server->peers.items[index]->connection.id == id;
    return found ? server->peers.items[index] : NULL;
}

/* NULL if it has none. */
static Character *character_of(const World *world, const Peer *peer) {
    return world_find_character(world, peer->connection.status.character);
}

GaitStatus server_accept(World *world, GaitPeerId *out) {
    Server *server = server_of(world);
    const Queue *events = &server->endpoint.events;
    if (server->peers.count >= (size_t)server->endpoint.def.max_clients ||
        server->last_peer == UINT32_MAX ||
        events->writer.bytes.count - events->taken > MAX_UNREAD_EVENTS)
        return world_fail(world, GAIT_TOO_LARGE, "the server is full");
    Peer *peer = memory_calloc(1, sizeof *peer);
    if (!peer) return GAIT_NO_MEMORY;
    if (connection_open(world, &peer->connection, server->last_peer + 1, 0) ||
        !array_push(&server->peers, peer)) {
        peer_destroy(peer);
        return GAIT_NO_MEMORY;
    }
    *out = ++server->last_peer;
    return GAIT_OK;
}

void server_drop(World *world, Peer *peer, const char *reason, bool is_silent) {
    Server *server = server_of(world);
    Character *character = character_of(world, peer);
    if (character) input_apply(world, character, &(Input){0});
    size_t index = peer_index(server, peer->connection.id);
    connection_close(&server->endpoint, &peer->connection, reason, is_silent ? NULL : reason);
    memmove(server->peers.items + index, server->peers.items + index + 1,
            (--server->peers.count - index) * sizeof(Peer *));
    peer_destroy(peer);
}

static void assign(World *world, Peer *peer, const Character *character) {
    Character *before = character_of(world, peer);
    if (before) input_apply(world, before, &(Input){0});
    CharacterId id = peer->connection.status.character = character ? character->motor.id : 0;
    peer->next = (Correction){.group = {.count = id != 0, .essential = id != 0, .ids = {id}}};
    peer->look_yaw = character ? character->look_yaw : 0;
    peer->look_pitch = character ? character->look_pitch : 0;
    peer_restart(peer, true);
}

GaitStatus server_possess(World *world, Peer *peer, Character *character) {
    if (!peer->connection.status.joined)
        return world_fail(world, GAIT_REFUSED, "possess: that client has not joined yet");
    FOR_EACH_PEER(other, world)
    if (character && character_of(world, other) == character)
        return other == peer
                   ? GAIT_OK
                   : world_fail(world, GAIT_REFUSED, "possess: another client has that character");
    if (!peer->proxies)
        peer->proxies = proxy_sender_create(server_of(world)->proxies, peer->connection.level);
    if (!peer->proxies) return GAIT_NO_MEMORY;
    assign(world, peer, character);
    return GAIT_OK;
}

void server_receive(World *world, Peer *peer, Reader packet) {
    char reason[MAX_REASON];
    if (peer_receive(world, peer, packet, reason))
        server_drop(world, peer, reason, true);
    else if (peer->connection.failure)
        server_drop(world, peer, peer->connection.failure, false);
}

static void drop_failed(World *world) {
    Server *server = server_of(world);
    for (size_t i = server->peers.count; i-- > 0;) {
        Peer *peer = server->peers.items[i];
        if (peer->connection.failure) server_drop(world, peer, peer->connection.failure, false);
    }
}

static void apply_input(World *world, Peer *peer, Character *character) {
    /* The world has been restored. */
    if (world->state.tick != server_of(world)->tick)
        peer_restart(peer, peer->inputs.current.is_waiting);
    if (!input_buffer_advance(&peer->inputs, world, world->state.tick + 1)) {
        peer->connection.status.missed_inputs++;
        peer->missed_at = endpoint_of(world)->now;
    }
    input_apply(world, character, &peer->inputs.current);
    const BufferedInput *slot = input_buffer_find(&peer->inputs, world->state.tick + 1);
    if (slot) proxy_sender_set_view(peer->proxies, slot->seen_tick);
    peer->connection.status.seen_tick = proxy_sender_view(peer->proxies);
}

/* A look direction that has changed since the last tick has been set by the scene or the host. */
static void rotate_cameras(World *world) {
    FOR_EACH_PEER(peer, world) {
        const Character *character = character_of(world, peer);
        if (!character ||
            (character->look_yaw == peer->look_yaw && character->look_pitch == peer->look_pitch))
            continue;
        peer->next.turns = true;
        peer->next.look_yaw = character->look_yaw;
        peer->next.look_pitch = character->look_pitch;
    }
    cameras_rotate(world);
    FOR_EACH_PEER(peer, world) {
        Character *character = character_of(world, peer);
        if (character) input_apply_look(world, character, &peer->inputs.current);
    }
}

static bool is_taken(const World *world, const Character *player, const Character *other) {
    FOR_EACH_PEER(peer, world) {
        const Group *group = &peer->next.group;
        for (int i = 0; i < group->essential && group->ids[0] != player->motor.id; i++)
            if (group->ids[i] == other->motor.id) return true;
    }
    return false;
}

static void follow_tick(World *world, Peer *peer) {
    const Character *character = character_of(world, peer);
    if (!character) {
        if (peer->connection.status.character) assign(world, peer, NULL);
        return;
    }
    bool chooses = peer_is_due(world, peer) || peer->next.restarts;
    peer->look_yaw = character->look_yaw;
    peer->look_pitch = character->look_pitch;
    if (chooses)
        peer->next.group = relevant_characters(world, character, &peer->next.group, is_taken);
    relevant_bodies_update(world, character, chooses, &peer->next.platforms);
}

static GaitStatus step(World *world) {
    Server *server = server_of(world);
    server->endpoint.now++;
    FOR_EACH_PEER(peer, world) connection_step(world, &peer->connection);
    drop_failed(world);
    FOR_EACH_PEER(peer, world) {
        Character *character = character_of(world, peer);
        if (character) apply_input(world, peer, character);
    }
    world->replication->is_stepping = true;
    GaitStatus status = world_simulate(world);
    world->replication->is_stepping = false;
    server->tick = world->state.tick;
    world_defer_failure(world, proxy_source_capture(server->proxies));
    FOR_EACH_PEER(peer, world) {
        follow_tick(world, peer);
        peer_send(world, peer);
    }
    return status;
}

static GaitStatus rewind_peer(World *world, const Peer *peer, void (*query)(void *context),
                              void *context) {
    ObjectKey predicted[1 + MAX_PREDICTED + MAX_PLATFORMS] = {
        character_key(peer->connection.status.character)};
    size_t count = 1;
    for (int i = 0; i < peer->group.count; i++)
        predicted[count++] = character_key(peer->group.ids[i]);
    for (int i = 0; i < peer->next.platforms.count; i++)
        predicted[count++] = body_key(peer->next.platforms.items[i].body);
    return proxy_rewind(server_of(world)->proxies, peer->proxies, predicted, count, query, context);
}

static GaitStatus rewind_for(World *world, CharacterId viewer, void (*query)(void *context),
                             void *context) {
    FOR_EACH_PEER(peer, world)
    if (peer->proxies && peer->connection.status.character == viewer)
        return rewind_peer(world, peer, query, context);
    query(context);
    return GAIT_OK;
}

static void destroy(World *world) {
    Server *server = server_of(world);
    FOR_EACH_PEER(peer, world) peer_destroy(peer);
    proxy_source_destroy(server->proxies);
    memory_free(server->peers.items);
    endpoint_free(&server->endpoint);
    memory_free(server);
    world->replication = NULL;
}

GaitStatus server_start(World *world, const GaitNetDef *def) {
    Server *server = memory_calloc(1, sizeof *server);
    if (server) server->proxies = proxy_source_create(world);
    if (!server || !server->proxies) {
        memory_free(server);
        return GAIT_NO_MEMORY;
    }
    server->endpoint.replication =
        (Replication){step, rotate_cameras, .destroy = destroy, .rewind = rewind_for};
    server->endpoint.def = *def;
    server->tick = world->state.tick;
    world->replication = &server->endpoint.replication;
    return GAIT_OK;
}
