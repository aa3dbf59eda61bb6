#include "nodes/network.h"

#include "character/replicas.h"
#include "character/signals.h"
#include "gait/net.h"

/* NULL, with an error, outside a running game. */
static GaitWorld *running(const World *world) {
    if (!world->simulation.gait)
        report_error(world->instance.self, "the world is not in a running game");
    return world->simulation.gait;
}

static bool has_succeeded(const World *world, GaitStatus status) {
    return succeeded(world->instance.self, world->simulation.gait, status);
}

static GaitPeerId to_peer(Var number) { return (GaitPeerId)to_int(number); }

static Var node_of(const World *world, GaitCharacterId character) {
    return character ? value_to_godot(&world->simulation.handles, gait_character(character)) : NIL;
}

static GaitNetDef def_of(const World *world) {
    GaitNetDef def = gait_net_def_default();
    def.max_clients = (int)to_int(world->max_clients);
    def.timeout = to_float(world->peer_timeout);
    return def;
}

Var network_serve(void *self, const Var *arguments) {
    World *world = self;
    (void)arguments;
    GaitNetDef def = def_of(world);
    if (!running(world) || !has_succeeded(world, gait_net_serve(world->simulation.gait, &def)))
        return v_bool(false);
    world->simulation.is_networked = true;
    return v_bool(true);
}

Var network_join(void *self, const Var *arguments) {
    World *world = self;
    (void)arguments;
    GaitNetDef def = def_of(world);
    if (!running(world) || !has_succeeded(world, gait_net_join(world->simulation.gait, &def)))
        return v_bool(false);
    world->simulation.is_networked = true;
    replicas_begin(&world->simulation);
    return v_bool(true);
}

Var network_accept_peer(void *self, const Var *arguments) {
    const World *world = self;
    (void)arguments;
    GaitPeerId peer = 0;
    GaitStatus status = running(world) ? gait_net_accept(world->simulation.gait, &peer) : GAIT_OK;
    if (status && status != GAIT_TOO_LARGE) has_succeeded(world, status);
    return v_int(status ? 0 : peer);
}

static void signal_packets(const World *world) {
    GaitPacket packet;
    while (!gait_net_next_packet(world->simulation.gait, &packet) && packet.size) {
        TEMPORARIES;
        signal_defer(world->instance.self, "packet_ready",
                     ARGUMENTS(v_int(packet.peer), v_bytes(packet.bytes, packet.size)));
    }
}

Var network_drop_peer(void *self, const Var *arguments) {
    const World *world = self;
    if (!running(world)) return NIL;
    GaitStatus status =
        gait_net_drop(world->simulation.gait, to_peer(arguments[0]), to_text(arguments[1]));
    /* A transport may notice that a peer has gone after Gait has. */
    if (status != GAIT_STALE && has_succeeded(world, status)) signal_packets(world);
    return NIL;
}

Var network_possess(void *self, const Var *arguments) {
    const World *world = self;
    const Character *character = class_cast(&CHARACTER_CLASS, arguments[1]);
    bool is_here = character && character->id && character->simulation == &world->simulation;
    if (!is_null(arguments[1]) && !is_here) {
        report_error(world->instance.self, "possess takes a character of this world, or null");
        return v_bool(false);
    }
    return v_bool(
        running(world) &&
        has_succeeded(world, gait_net_possess(world->simulation.gait, to_peer(arguments[0]),
                                              character ? character->id : 0)));
}

Var network_receive_packet(void *self, const Var *arguments) {
    const World *world = self;
    size_t size;
    const void *bytes = to_bytes(arguments[1], &size);
    if (running(world))
        has_succeeded(world,
                      gait_net_receive(world->simulation.gait, to_peer(arguments[0]), bytes, size));
    return NIL;
}

Var network_send_message(void *self, const Var *arguments) {
    const World *world = self;
    GaitValue message;
    return v_bool(
        running(world) &&
        value_to_gait(&world->simulation.handles, world->instance.self, arguments[1], &message) &&
        has_succeeded(world,
                      gait_net_send(world->simulation.gait, to_peer(arguments[0]), message)));
}

Var network_get_status(void *self, const Var *arguments) {
    const World *world = self;
    GaitNetStatus status;
    Var result = make(DICTIONARY);
    if (!world->simulation.is_networked ||
        gait_net_status(world->simulation.gait, to_peer(arguments[0]), &status))
        return result;
    put(result, v_string("joined"), v_bool(status.joined));
    put(result, v_string("character"), node_of(world, status.character));
    put(result, v_string("round_trip"), v_float(status.round_trip));
    put(result, v_string("seen_tick"), v_float(status.seen_tick));
    put(result, v_string("corrections"), v_int((int64_t)status.corrections));
    put(result, v_string("last_error"), v_float(status.last_error));
    put(result, v_string("missed_inputs"), v_int((int64_t)status.missed_inputs));
    put(result, v_string("bytes_sent"), v_int((int64_t)status.bytes_sent));
    put(result, v_string("bytes_received"), v_int((int64_t)status.bytes_received));
    return result;
}

double network_pace(const World *world) {
    GaitNetStatus status;
    bool is_paced = world->simulation.is_client &&
                    !gait_net_status(world->simulation.gait, GAIT_NET_SERVER, &status);
    return is_paced ? status.pace : 1;
}

static void signal_event(const World *world, const GaitNetEvent *event) {
    TEMPORARIES;
    Var self = world->instance.self, peer = v_int(event->peer),
        character = node_of(world, event->character),
        value = value_to_godot(&world->simulation.handles, event->value);
    switch (event->type) {
    case GAIT_NET_JOINED: signal_defer(self, "peer_joined", ARGUMENTS(peer)); break;
    case GAIT_NET_MESSAGE: signal_defer(self, "message_received", ARGUMENTS(peer, value)); break;
    case GAIT_NET_POSSESSED: signal_defer(self, "possessed", ARGUMENTS(character)); break;
    case GAIT_NET_LEFT: signal_defer(self, "peer_left", ARGUMENTS(peer, value, character)); break;
    case GAIT_NET_NONE: break;
    }
}

void network_after_tick(const World *world) {
    const Simulation *simulation = &world->simulation;
    if (!simulation->is_networked) return;
    signal_packets(world);
    GaitNetEvent event;
    while (!gait_net_next_event(simulation->gait, &event) && event.type)
        signal_event(world, &event);
}
