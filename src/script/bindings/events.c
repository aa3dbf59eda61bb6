/* Sending events, and saying which ones have observers. */
#include "world/state/events.h"
#include "script/bindings/members.h"
#include "script/bindings/open.h"
#include "script/runtime/entry.h"
#include "script/values/encode.h"
#include "script/values/values.h"
#include "world/scripts/scene.h"

/* The arguments from 3 on, and `n`. One that a script sends also has its `file` and `line`. */
static void push_payload(lua_State *L, int count) {
    lua_Debug caller;
    lua_createtable(L, count, 3);
    for (int i = 0; i < count; i++) {
        lua_pushvalue(L, 3 + i);
        lua_rawseti(L, -2, i + 1);
    }
    bind_set_integer(L, "n", count);
    if (!bind_world_of(L, 1)->callbacks || !bind_find_caller(L, &caller)) return;
    bind_set_text(L, "file", bind_file_of(&caller));
    bind_set_integer(L, "line", caller.currentline);
}

/* For a host. */
static const Value *to_values(lua_State *L, int count) {
    Encoder options = {.binding = bind_binding_of(L, 1), .leniency = LENIENCY_FALSE};
    luaL_checkstack(L, count + LUA_MINSTACK, NULL);
    Value *values = lua_newuserdatauv(L, (size_t)count * sizeof *values, 0);
    for (int i = 0; i < count; i++)
        if (bind_to_plain(L, 3 + i, options, &values[i])) values[i] = gait_boolean(false);
    return values;
}

static int emit(lua_State *L) {
    World *world = bind_world_of(L, 1);
    int count = bind_argument_count(L) - 2;
    const Value *values = world->buffers_events ? to_values(L, count) : NULL;
    push_payload(L, count);
    bind_check(L, event_emit(world, bind_check_character(L, 1), lua_tostring(L, 2), values,
                             (size_t)count, bind_ref(L)));
    return 0;
}

/* character:emit(event, ...) */
static int l_emit(lua_State *L) {
    const Character *character = bind_check_character(L, 1);
    World *world = bind_world_of(L, 1);
    int name = names_find_cached(&world->names.events, bind_check_text(L, 2, "the event"));
    return event_has_listeners(world, character, name) ? bind_enter(L, emit) : 0;
}

/* observe(world, character or prop, names): the events, as keys, that have observers from now on */
static int l_observe(lua_State *L) {
    luaL_argcheck(L, bind_tag_of(L, 1) <= TAG_BODY, 1, "not a world, a character or a body");
    Handle *handle = lua_touserdata(L, 1);
    World *world = handle->binding->world;
    uint64_t mask = 0;
    for (lua_pushnil(L); lua_next(L, 2); lua_pop(L, 1))
        mask |= event_bit(bind_check_name(L, -2, &world->names.events, "event", true));
    handle->observed = mask;
    if (handle_kind(handle) == TAG_WORLD) {
        world->observed = mask;
        world_listen(world);
    } else if (handle_kind(handle) == TAG_BODY) {
        world->observed_on_props |= mask;
    } else if (handle->alive) {
        handle->character->scripted.observed = mask;
        character_listen(handle->character);
    }
    return 0;
}

void bind_open_events(lua_State *L) {
    static const luaL_Reg methods[] = {{"emit", l_emit}, {NULL, NULL}};
    lua_pushcfunction(L, l_observe);
    lua_setfield(L, -2, "observe");
    bind_add_members(L, TAG_CHARACTER, methods, NULL);
}
