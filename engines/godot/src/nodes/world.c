/* GaitWorld3D: simulates the characters under it, among the collision under it. */
#include "bridge/files.h"
#include "character/proxy.h"
#include "character/signals.h"
#include "character/simulation.h"
#include "character/visuals.h"
#include "gait/net.h"
#include "nodes/classes.h"
#include "nodes/network.h"
#include "nodes/preview.h"

/* It ticks after the scripts and animations of a physics frame, whose priority is 0. */
enum { PHYSICS_PRIORITY = 100 };
enum { TICKS_BETWEEN_RELOADS = 30 };
#define TICK_ROUNDING 1e-4 /* of a frame's length in ticks, which Godot gives as a float */

/* Whether a node is below this world, and neither in another world nor part of a character. */
static bool is_scenery(const World *world, Var node) {
    Instance *above = NULL;
    while (!is_null(node = call(node, "get_parent")) &&
           (!(above = instance_of(node)) || above->class == &CAMERA_CLASS))
        above = NULL;
    return above == &world->instance;
}

static void tell_proxies(const Simulation *simulation, Var rigid_body, bool passes) {
    Var rid = call(rigid_body, "get_rid");
    for (size_t i = 0; i < simulation->characters.count; i++) {
        TEMPORARIES;
        proxy_pass_through(simulation->characters.items[i], rid, passes);
    }
}

/* The node may be one of its parent's shapes. */
static void recheck_parent(const Mirror *mirror, Var node) {
    Source *parent = mirror_find(mirror, to_id(call(node, "get_parent")));
    if (parent) parent->is_due = true;
}

static Var node_added(void *self, const Var *arguments) {
    World *world = self;
    Var node = arguments[0];
    ColliderKind kind = collider_kind(node);
    recheck_parent(&world->simulation.mirror, node);
    if (!kind || !is_scenery(world, node)) return NIL;
    mirror_add(&world->simulation.mirror, node, kind);
    if (kind == COLLIDER_RIGID) tell_proxies(&world->simulation, node, true);
    return NIL;
}

static Var node_removed(void *self, const Var *arguments) {
    Simulation *simulation = &((World *)self)->simulation;
    Var node = arguments[0];
    recheck_parent(&simulation->mirror, node);
    Source *source = mirror_find(&simulation->mirror, to_id(node));
    if (!source) return NIL;
    if (source->kind == COLLIDER_RIGID) tell_proxies(simulation, node, false);
    mirror_remove(&simulation->mirror, source);
    return NIL;
}

static Var shape_edited(void *self, const Var *arguments) {
    Simulation *simulation = &((World *)self)->simulation;
    if (simulation->gait) mirror_note_edit(&simulation->mirror, arguments[0]);
    return NIL;
}

/* `verb` is "connect" or "disconnect". */
static void watch_tree(const World *world, const Opaque *verb) {
    Var tree = call(world->instance.self, "get_tree");
    variant_call(tree, verb,
                 ARGUMENTS(v_name("node_added"), callable(&world->instance, "_node_added")));
    variant_call(tree, verb,
                 ARGUMENTS(v_name("node_removed"), callable(&world->instance, "_node_removed")));
}

static void enter_tree(World *world) {
    Var self = world->instance.self;
    call(self, "set_process_internal", v_bool(true));
    if (is_editor()) {
        preview_acquire(self);
        return;
    }
    const char *error = simulation_open(&world->simulation, (int)to_int(world->threads),
                                        callable(&world->instance, "_shape_edited"));
    if (error) {
        report_error(self, error);
        return;
    }
    world->tick_rate = to_float(get(singleton("Engine"), "physics_ticks_per_second"));
    watch_tree(world, NAME("connect"));
    call(self, "set_physics_process_internal", v_bool(true));
}

static void add_devices(World *world) {
    if (!world->simulation.gait || world->has_devices) return;
    world->has_devices = true;
    add_internal_child(world->instance.self, ((Instance *)class_new(&DEVICES_CLASS))->self);
}

static void exit_tree(World *world) {
    if (is_editor()) preview_release(world->instance.self);
    if (world->simulation.gait) watch_tree(world, NAME("disconnect"));
    simulation_close(&world->simulation);
}

/* Several scripts may fail on one tick. Each failure starts a line with its place. */
static void report_failures(const World *world, const char *error) {
    FOR_EACH(part, call(v_string(error), "split", v_string("\n/"))) {
        const char *raw = format("%s%s", part_index ? "/" : "", to_text(part));
        Message message = message_read(raw);
        report_error(world->instance.self, raw);
        signal_defer(
            world->instance.self, "script_failed",
            ARGUMENTS(v_string(message.file), v_int(message.line), v_string(message.text)));
    }
}

static Var reload(void *self, const Var *arguments) {
    World *world = self;
    (void)arguments;
    const char *error = NULL;
    bool has_changed = world->simulation.gait && simulation_reload(&world->simulation, &error);
    if (error) report_failures(world, error);
    if (has_changed) signal_defer(world->instance.self, "reloaded", ARGUMENTS());
    return v_bool(has_changed);
}

/* An exported game's files cannot change. */
static bool watches_files(const World *world) {
    return to_bool(world->auto_reload) &&
           !to_bool(call(singleton("OS"), "has_feature", v_string("template")));
}

/* A tick has a fixed length, so Engine.time_scale changes how many there are. */
static void physics_process(World *world) {
    Var self = world->instance.self;
    world->simulation.interpolates = to_bool(call(self, "is_physics_interpolated_and_enabled"));
    world->unplayed += to_float(call(self, "get_physics_process_delta_time")) * world->tick_rate *
                       network_pace(world);
    while (world->simulation.gait && world->unplayed > 1 - TICK_ROUNDING) {
        world->unplayed = world->unplayed < 1 + TICK_ROUNDING ? 0 : world->unplayed - 1;
        if (++world->ticks % TICKS_BETWEEN_RELOADS == 0 && watches_files(world))
            reload(world, NULL);
        const char *error = simulation_tick(&world->simulation, self, world->replica_scene);
        if (error) report_failures(world, error);
        network_after_tick(world);
    }
}

double world_frame_alpha(const World *world) {
    if (!world->simulation.interpolates) return 1;
    Var engine = singleton("Engine");
    double frame = to_float(call(world->instance.self, "get_physics_process_delta_time"));
    double since = to_float(call(engine, "get_physics_interpolation_fraction")) * frame;
    return fmin(1, world->unplayed + since * world->tick_rate);
}

static void process(const World *world) {
    if (is_editor()) preview_poll();
    double alpha = world_frame_alpha(world);
    for (size_t i = 0; i < world->simulation.characters.count; i++)
        visuals_pose(world->simulation.characters.items[i], alpha);
}

static void notify(void *self, int what) {
    switch (what) {
    case NOTIFICATION_ENTER_TREE: enter_tree(self); break;
    case NOTIFICATION_POST_ENTER_TREE: add_devices(self); break;
    case NOTIFICATION_EXIT_TREE: exit_tree(self); break;
    case NOTIFICATION_INTERNAL_PHYSICS_PROCESS: physics_process(self); break;
    case NOTIFICATION_INTERNAL_PROCESS: process(self); break;
    default: break;
    }
}

/* Mirrors the scenery into a world that is made for the purpose, to learn what Gait refuses. */
static void check_scenery(const World *world, Var warnings) {
    GaitWorld *gait;
    if (gait_world_create(NULL, &gait)) return;
    Handles handles = {0};
    Mirror mirror;
    handles_open(&handles);
    mirror_open(&mirror, gait, &handles, NIL, warnings);
    FOR_EACH(node, call(world->instance.self, "find_children", v_string("*"), v_string("Node3D"),
                        v_bool(true), v_bool(false))) {
        TEMPORARIES;
        ColliderKind kind = collider_kind(node);
        if (!kind || !is_scenery(world, node)) continue;
        mirror_add(&mirror, node, kind);
        source_refresh(&mirror.scenery, mirror_find(&mirror, to_id(node)));
    }
    mirror_close(&mirror);
    handles_close(&handles);
    gait_world_destroy(gait);
}

static Var get_warnings(void *self, const Var *arguments) {
    World *world = self;
    (void)arguments;
    Var warnings = make(ARRAY);
    Simulation *simulation = world->simulation.gait ? &world->simulation : preview_simulation();
    if (to_bool(call(world->instance.self, "is_inside_tree"))) check_scenery(world, warnings);
    if (simulation) simulation_check(simulation, SCRIPTS_FOLDER, warnings);
    preview_add_error(warnings);
    return make(PACKED_STRING_ARRAY, warnings);
}

static Var refresh(void *self, const Var *arguments) {
    Source *source = mirror_find(&((World *)self)->simulation.mirror, to_id(arguments[0]));
    if (source) source->is_due = true;
    return NIL;
}

static Var describe_hit(const Simulation *simulation, const GaitHit *hit) {
    Var result = make(DICTIONARY);
    if (!hit->found) return result;
    put(result, v_string("position"), v_vec(hit->point));
    put(result, v_string("normal"), v_vec(hit->normal));
    put(result, v_string("collider"), value_to_godot(&simulation->handles, gait_body(hit->body)));
    return result;
}

static Var raycast(void *self, const Var *arguments) {
    const World *world = self;
    GaitWorld *gait = world->simulation.gait;
    GaitCastDef ray = gait_cast_def_default();
    ray.origin = to_vec(arguments[0]);
    ray.direction = vec_minus(to_vec(arguments[1]), ray.origin);
    ray.distance = vec_length(ray.direction);
    GaitHit hit = {0};
    if (gait) succeeded(world->instance.self, gait, gait_world_cast(gait, &ray, &hit));
    return describe_hit(&world->simulation, &hit);
}

static Var get_beams(void *self, const Var *arguments) {
    const World *world = self;
    (void)arguments;
    const GaitDrawnBeam *beams = NULL;
    size_t count = 0;
    Var list = make(ARRAY);
    if (world->simulation.gait)
        gait_world_interpolate_beams(world->simulation.gait, world_frame_alpha(world), &beams,
                                     &count);
    for (size_t i = 0; i < count; i++) {
        Var beam = make(DICTIONARY);
        GaitVec3 color = beams[i].color;
        put(beam, v_string("points"), points_to_godot(beams[i].points, beams[i].count));
        put(beam, v_string("width"), v_float(beams[i].width));
        put(beam, v_string("color"),
            make(COLOR, v_float(color.x), v_float(color.y), v_float(color.z)));
        append(list, beam);
    }
    return list;
}

static Var call_script(void *self, const Var *arguments) {
    World *world = self;
    Simulation *simulation = &world->simulation;
    GaitValue given, result;
    if (!simulation->gait ||
        !value_to_gait(&simulation->handles, world->instance.self, arguments[2], &given))
        return NIL;
    if (!gait_world_call(simulation->gait, to_text(arguments[0]), to_text(arguments[1]),
                         given.table.items, given.table.length, &result))
        return value_to_godot(&simulation->handles, result);
    report_failures(world, gait_world_error(simulation->gait));
    return NIL;
}

static void create(void *self) {
    World *world = self;
    world->threads = v_int(1);
    world->auto_reload = v_bool(true);
    world->max_clients = v_int(gait_net_def_default().max_clients);
    world->peer_timeout = v_float(gait_net_def_default().timeout);
    set(world->instance.self, "process_physics_priority", v_int(PHYSICS_PRIORITY));
}

#define PEER VALUE("peer", TYPE(INT))
#define BYTES VALUE("bytes", TYPE(PACKED_BYTE_ARRAY))
#define CHARACTER                                                                                  \
    { "character", TYPE(OBJECT), "GaitCharacter3D" }

static const Method METHODS[] = {
    {"reload", reload, RESULT(TYPE(BOOL)), {NOTHING}},
    {"refresh", refresh, NOTHING, {{"node", TYPE(OBJECT), "Node3D"}}},
    {"raycast",
     raycast,
     RESULT(TYPE(DICTIONARY)),
     {VALUE("from", TYPE(VECTOR3)), VALUE("to", TYPE(VECTOR3))}},
    {"call_script",
     call_script,
     RESULT(ANY),
     {TEXT("module"), TEXT("function"), VALUE("arguments", TYPE(ARRAY))}},
    {"get_beams", get_beams, RESULT(TYPE(ARRAY)), {NOTHING}},
    {"get_warnings", get_warnings, RESULT(TYPE(PACKED_STRING_ARRAY)), {NOTHING}},
    {"serve", network_serve, RESULT(TYPE(BOOL)), {NOTHING}},
    {"join", network_join, RESULT(TYPE(BOOL)), {NOTHING}},
    {"accept_peer", network_accept_peer, RESULT(TYPE(INT)), {NOTHING}},
    {"drop_peer", network_drop_peer, NOTHING, {PEER, TEXT("reason")}},
    {"possess", network_possess, RESULT(TYPE(BOOL)), {PEER, CHARACTER}},
    {"receive_packet", network_receive_packet, NOTHING, {PEER, BYTES}},
    {"send_message", network_send_message, RESULT(TYPE(BOOL)), {PEER, VALUE("message", ANY)}},
    {"get_peer_status", network_get_status, RESULT(TYPE(DICTIONARY)), {PEER}},
    {"_node_added", node_added, NOTHING, {VALUE("node", TYPE(OBJECT))}},
    {"_node_removed", node_removed, NOTHING, {VALUE("node", TYPE(OBJECT))}},
    {"_shape_edited", shape_edited, NOTHING, {VALUE("id", TYPE(INT))}},
    {0},
};

static const Method VIRTUALS[] = {
    {"_get_configuration_warnings", get_warnings, RESULT(TYPE(PACKED_STRING_ARRAY)), {NOTHING}},
    {0},
};

static Var read_number(const World *world, const char *name, double otherwise) {
    GaitValue value = gait_number(otherwise);
    if (world->simulation.gait) gait_world_get(world->simulation.gait, name, &value);
    return v_float(gait_value_number(value));
}

static void write_number(const World *world, const char *name, Var value) {
    GaitWorld *gait = world->simulation.gait;
    if (gait)
        succeeded(world->instance.self, gait,
                  gait_world_set(gait, name, gait_number(to_float(value))));
    else
        report_error(world->instance.self, format("%s: the world is not in a running game", name));
}

static Var read_time_scale(void *self) { return read_number(self, "time_scale", 1); }
static Var read_hit_stop(void *self) { return read_number(self, "hit_stop", 0); }
static void write_time_scale(void *self, Var value) { write_number(self, "time_scale", value); }
static void write_hit_stop(void *self, Var value) { write_number(self, "hit_stop", value); }

static const Property PROPERTIES[] = {
    {"auto_reload", TYPE(BOOL), .field = offsetof(World, auto_reload)},
    {"threads", TYPE(INT), .field = offsetof(World, threads), .hint = HINT_RANGE,
     .hint_text = "1,64,1"},
    {"time_scale", TYPE(FLOAT), .read = read_time_scale, .write = write_time_scale},
    {"hit_stop", TYPE(FLOAT), .read = read_hit_stop, .write = write_hit_stop},
    {"max_clients", TYPE(INT), .field = offsetof(World, max_clients), .hint = HINT_RANGE,
     .hint_text = "1,1024,1", .group = "Multiplayer"},
    {"peer_timeout", TYPE(FLOAT), .field = offsetof(World, peer_timeout), .hint = HINT_RANGE,
     .hint_text = "1,60,0.1,or_greater,suffix:s"},
    {"replica_scene", TYPE(OBJECT), .field = offsetof(World, replica_scene),
     .hint = HINT_RESOURCE_TYPE, .hint_text = "PackedScene"},
    {0},
};

static const Signal SIGNALS[] = {
    {"reloaded", {NOTHING}},
    {"script_failed", {TEXT("file"), VALUE("line", TYPE(INT)), TEXT("message")}},
    {"packet_ready", {PEER, BYTES}},
    {"peer_joined", {PEER}},
    {"peer_left", {PEER, TEXT("reason"), CHARACTER}},
    {"message_received", {PEER, VALUE("message", ANY)}},
    {"possessed", {CHARACTER}},
    {"replica_added", {CHARACTER}},
    {0},
};

const Class WORLD_CLASS = {
    "GaitWorld3D",     "Node3D",           sizeof(World),        .create = create,
    .notify = notify,  .methods = METHODS, .virtuals = VIRTUALS, .properties = PROPERTIES,
    .signals = SIGNALS};
