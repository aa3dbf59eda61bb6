/* Devices' controls, and the bindings that turn them into actions. */
#include "world/input/players.h"
#include "script/bindings/members.h"
#include "script/bindings/open.h"
#include "script/values/decode.h"
#include "script/values/encode.h"
#include "script/values/values.h"

static int check_pad(lua_State *L, int index) {
    double pad =
        lua_isnoneornil(L, index) ? 1 : bind_check_range(L, index, "'device'", 1, MAX_PADS);
    if (pad != floor(pad)) bind_fail_value(L, index, "'device'", "a whole number");
    return (int)pad;
}

/* feed(world, control, value, pad) -> the same three, in their canonical form */
static int l_feed(lua_State *L) {
    World *world = bind_check_world(L, 1);
    if (lua_type(L, 2) != LUA_TSTRING)
        bind_fail(L, "a control is a name such as \"key:w\", not %s", bind_push_shown(L, 2));
    const Control *control = control_find(lua_tostring(L, 2), world_error(world));
    bind_check(L, control ? GAIT_OK : GAIT_UNKNOWN_NAME);
    if (lua_isboolean(L, 3)) {
        lua_pushinteger(L, lua_toboolean(L, 3));
        lua_replace(L, 3);
    }
    int pad = check_pad(L, 4);
    bind_check(L, controls_feed(world, control,
                                bind_check_number(L, 3, "'value'", MAX_CONTROL_VALUE), pad));
    lua_pushstring(L, control->name);
    lua_pushvalue(L, 3);
    lua_pushinteger(L, pad);
    return 3;
}

static int l_release_controls(lua_State *L) {
    controls_release(bind_check_world(L, 1));
    return 0;
}

/* world:held_controls(pad) -> a list of names */
static int l_held_controls(lua_State *L) {
    World *world = bind_check_world(L, 1);
    int pad = check_pad(L, 2);
    Value *held = bind_new_box(L);
    bind_check(L, controls_held(world, pad, held));
    return bind_push_value(L, held);
}

/* character:bind(action, bindings) */
static int l_bind(lua_State *L) {
    Character *character = bind_check_character(L, 1);
    const char *action = bind_check_text(L, 2, "'action'");
    Value bindings = bind_check_plain(L, 3, "a binding");
    bind_check(L, player_bind(bind_world_of(L, 1), character, action, &bindings));
    return 0;
}

/* character:bindings(action) -> a list; or with no action, a table of them all */
static int l_bindings(lua_State *L) {
    const Character *character = bind_check_character(L, 1);
    const char *action = lua_isnoneornil(L, 2) ? NULL : bind_check_text(L, 2, "'action'");
    Value *bindings = bind_new_box(L);
    bind_check(L, player_bindings(bind_world_of(L, 1), character, action, bindings));
    return bind_push_value(L, bindings);
}

/* check_bindings(world, action, bindings) -> a list of tables, or nil and a message */
static int l_check_bindings(lua_State *L) {
    World *world = bind_check_world(L, 1);
    const char *action = luaL_checkstring(L, 2);
    Value given;
    const char *obstacle = bind_to_plain(L, 3, (Encoder){.binding = bind_binding_of(L, 1)}, &given);
    Value *kept = bind_new_box(L);
    GaitStatus status =
        obstacle ? world_fail(world, GAIT_BAD_VALUE,
                              "a binding of '%s' must be plain data, without %s", action, obstacle)
                 : input_bindings_check(action, &given, kept, world_error(world));
    return status ? bind_push_refusal(L, status) : bind_push_value(L, kept);
}

/* By name: { name, on_pad, analogue, relative, position, partner }. */
static void set_controls(lua_State *L) {
    lua_newtable(L);
    for (const Control *control = controls; control->name; control++) {
        const Control *partner = control_partner(control);
        lua_newtable(L);
        bind_set_text(L, "name", control->name);
        bind_set_text(L, "partner", partner ? partner->name : NULL);
        bind_set_boolean(L, "on_pad", control_is_on_pad(control));
        bind_set_boolean(L, "analogue", partner || control->kind == CONTROL_TRIGGER);
        bind_set_boolean(L, "relative", control->kind == CONTROL_DELTA);
        bind_set_boolean(L, "position", control->kind == CONTROL_POSITION);
        lua_setfield(L, -2, control->name);
    }
    lua_setfield(L, -2, "controls");
}

void bind_open_players(lua_State *L) {
    static const luaL_Reg functions[] = {{"feed", l_feed},
                                         {"release_controls", l_release_controls},
                                         {"check_bindings", l_check_bindings},
                                         {NULL, NULL}};
    static const luaL_Reg of_world[] = {{"held_controls", l_held_controls}, {NULL, NULL}};
    static const luaL_Reg of_character[] = {
        {"bind", l_bind}, {"bindings", l_bindings}, {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
    set_controls(L);
    bind_add_members(L, TAG_WORLD, of_world, NULL);
    bind_add_members(L, TAG_CHARACTER, of_character, NULL);
}
