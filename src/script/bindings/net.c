/* A world as a server or a client, for lua/gait/net. Each function takes the world first. */
#include "net/operations.h"
#include "script/bindings/open.h"
#include "script/runtime/entry.h"
#include "script/values/declarations.h"
#include "script/values/decode.h"
#include "script/values/encode.h"
#include "script/values/values.h"
#include "world/interpolation.h"

static GaitPeerId check_peer(lua_State *L, int index) {
    double peer = bind_check_range(L, index, "the peer", 0, UINT32_MAX);
    if (peer != floor(peer)) bind_fail_value(L, index, "the peer", "a whole number");
    return (GaitPeerId)peer;
}

/* net_start(world, is_client, options) */
static int net_start_entry(lua_State *L) {
    World *world = bind_world_of(L, 1);
    GaitNetDef def = NET_DEFAULTS;
    Value options = bind_check_plain(L, 3, "the options");
    fields_store(net_def_fields, &options, &world->names.fields, &def);
    bind_check(L, net_start(world, &def, lua_toboolean(L, 2)));
    return 0;
}
ENTRY(net_start_entry, TAG_WORLD)

/* net_accept(world) -> a peer, or nil and a message */
static int net_accept_entry(lua_State *L) {
    GaitPeerId peer;
    GaitStatus status = net_accept(bind_world_of(L, 1), &peer);
    if (status == GAIT_TOO_LARGE) return bind_push_refusal(L, status);
    bind_check(L, status);
    lua_pushinteger(L, peer);
    return 1;
}
ENTRY(net_accept_entry, TAG_WORLD)

/* net_drop(world, peer, reason or nil) */
static int net_drop_entry(lua_State *L) {
    const char *reason = lua_isnil(L, 3) ? NULL : bind_check_text(L, 3, "the reason");
    bind_check(L, net_drop(bind_world_of(L, 1), check_peer(L, 2), reason));
    return 0;
}
ENTRY(net_drop_entry, TAG_WORLD)

/* net_possess(world, peer, character or nil) */
static int net_possess_entry(lua_State *L) {
    World *world = bind_world_of(L, 1);
    Character *character = lua_isnil(L, 3) ? NULL : bind_check_character(L, 3);
    if (character && bind_world_of(L, 3) != world)
        bind_fail(L, "possess: the character is of another world");
    bind_check(L, net_possess(world, check_peer(L, 2), character));
    return 0;
}
ENTRY(net_possess_entry, TAG_WORLD)

/* net_receive(world, peer, bytes) */
static int net_receive_entry(lua_State *L) {
    size_t size;
    if (lua_type(L, 3) != LUA_TSTRING) bind_fail_value(L, 3, "a packet", "a string");
    const char *bytes = lua_tolstring(L, 3, &size);
    bind_check(L, net_receive(bind_world_of(L, 1), check_peer(L, 2), bytes, size));
    return 0;
}
ENTRY(net_receive_entry, TAG_WORLD)

/* net_next_packet(world) -> its bytes and its peer, or nothing */
static int l_net_next_packet(lua_State *L) {
    GaitPacket packet;
    bind_check(L, net_next_packet(bind_check_world(L, 1), &packet));
    if (!packet.size) return 0;
    lua_pushlstring(L, (const char *)packet.bytes, packet.size);
    lua_pushinteger(L, packet.peer);
    return 2;
}

/* net_send(world, peer, message) -> true, or nil and why not */
static int l_net_send(lua_State *L) {
    World *world = bind_check_world(L, 1);
    lua_settop(L, 3);
    GaitPeerId peer = check_peer(L, 2);
    Value message = bind_check_plain(L, 3, "a message");
    GaitStatus status = net_send(world, peer, &message);
    return status ? bind_push_refusal(L, status) : bind_push_boolean(L, true);
}

static void set_character(lua_State *L, const World *world, CharacterId id) {
    if (!world_find_character(world, id)) return;
    bind_push_character(L, id);
    lua_setfield(L, -2, "character");
}

/* net_next_event(world) -> a table, or nothing */
static int l_net_next_event(lua_State *L) {
    static const char *const types[] = {[GAIT_NET_JOINED] = "joined",
                                        [GAIT_NET_MESSAGE] = "message",
                                        [GAIT_NET_POSSESSED] = "possessed",
                                        [GAIT_NET_LEFT] = "left"};
    World *world = bind_check_world(L, 1);
    Value *value = bind_new_box(L);
    GaitNetEvent event;
    bind_check(L, net_next_event(world, &event));
    *value = event.value;
    if (event.type == GAIT_NET_NONE) return 0;
    lua_createtable(L, 0, 4);
    bind_set_text(L, "type", types[event.type]);
    bind_set_integer(L, "peer", event.peer);
    set_character(L, world, event.character);
    bind_push_value(L, value);
    lua_setfield(L, -2, event.type == GAIT_NET_LEFT ? "reason" : "message");
    value_free(value);
    return 1;
}

/* net_status(world, peer) -> a table, or nothing for a peer that there is not */
static int l_net_status(lua_State *L) {
    World *world = bind_check_world(L, 1);
    GaitNetStatus status;
    if (net_status(world, check_peer(L, 2), &status)) return bind_push_nil(L);
    lua_createtable(L, 0, 12);
    set_character(L, world, status.character);
    bind_set_boolean(L, "joined", status.joined);
    bind_set_number(L, "round_trip", status.round_trip);
    bind_set_number(L, "pace", status.pace);
    bind_set_number(L, "seen_tick", status.seen_tick);
    bind_set_number(L, "last_error", status.last_error);
    bind_set_integer(L, "corrections", (lua_Integer)status.corrections);
    bind_set_integer(L, "replayed_ticks", (lua_Integer)status.replayed_ticks);
    bind_set_integer(L, "missed_inputs", (lua_Integer)status.missed_inputs);
    bind_set_integer(L, "bytes_sent", (lua_Integer)status.bytes_sent);
    bind_set_integer(L, "bytes_received", (lua_Integer)status.bytes_received);
    bind_set_integer(L, "bad_packets", (lua_Integer)status.bad_packets);
    return 1;
}

/* net_drawn(world, a character, a body or a camera) -> its position and rotation in the picture, as
 * of the last step */
static int l_net_drawn(lua_State *L) {
    static const PreviousTick none = {0};
    RenderView view = {bind_check_world(L, 1), .alpha = 1};
    Tag tag = bind_tag_of(L, 2);
    Value handle = handle_value(tag == TAG_CAMERA ? bind_check_handle(L, 2, TAG_CAMERA)
                                                  : bind_check_other(L, 2, "what is drawn"));
    if (bind_world_of(L, 2) != view.world) bind_fail(L, "drawn: that is of another world");
    view.viewer = tag == TAG_BODY ? NULL : world_find_character(view.world, handle.handle.id);
    Pose pose =
        tag == TAG_CAMERA ? interpolate_eye(&none, &view).pose
        : tag == TAG_BODY
            ? interpolate_body(&none, &view, space_find(view.world->space, handle.handle.id))
            : interpolate_character(&none, &view, view.viewer);
    return bind_push_point(L, pose.position) + bind_push_quat(L, pose.rotation);
}

void bind_open_net(lua_State *L) {
    static const luaL_Reg functions[] = {{"net_start", l_net_start_entry},
                                         {"net_accept", l_net_accept_entry},
                                         {"net_drop", l_net_drop_entry},
                                         {"net_possess", l_net_possess_entry},
                                         {"net_receive", l_net_receive_entry},
                                         {"net_next_packet", l_net_next_packet},
                                         {"net_send", l_net_send},
                                         {"net_next_event", l_net_next_event},
                                         {"net_status", l_net_status},
                                         {"net_drawn", l_net_drawn},
                                         {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
    lua_newtable(L);
    bind_add_declarations(L, net_def_fields, KIND_COUNT);
    lua_setfield(L, -2, "net_options");
}
