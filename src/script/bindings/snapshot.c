/* The C half of world:snapshot and world:restore. */
#include "sim/snapshot.h"
#include "script/open.h"
#include "script/values/values.h"

/* snapshot(world, extra, only_hash) -> the snapshot, or its hash as an integer */
static int l_snapshot(lua_State *L) {
    Binding *binding = bind_check_binding(L, 1);
    Writer *writer = &binding->scratch;
    size_t size;
    const char *extra = luaL_checklstring(L, 2, &size);
    writer_clear(writer);
    snapshot_write(binding->world, extra, size, writer);
    if (writer->failed) bind_check_status(L, GAIT_NO_MEMORY, "snapshot");
    if (lua_toboolean(L, 3))
        lua_pushinteger(L, (lua_Integer)snapshot_hash(writer->bytes.items, writer->bytes.count));
    else
        lua_pushlstring(L, (const char *)writer->bytes.items, writer->bytes.count);
    return 1;
}

static void check_snapshot(lua_State *L, int index, Reader *extra, Reader *state) {
    const char *bytes = bind_check_text(L, index, "a snapshot");
    const char *problem = snapshot_open(bytes, lua_rawlen(L, index), extra, state);
    if (problem) bind_fail(L, "restore: %s", problem);
}

/* snapshot_extra(snapshot) -> the scripts' part of it */
static int l_snapshot_extra(lua_State *L) {
    Reader extra, state;
    check_snapshot(L, 1, &extra, &state);
    lua_pushlstring(L, (const char *)extra.next, (size_t)(extra.end - extra.next));
    return 1;
}

/* Empties a table of the world's, and marks the handles in it as dead. */
static void unbind_all(lua_State *L, int value) {
    bind_push_world_value(L, 1, value);
    for (lua_pushnil(L); lua_next(L, -2);) {
        if (bind_tag_of(L, -1) <= TAG_CAMERA) {
            Handle *handle = lua_touserdata(L, -1);
            handle->alive = false;
            handle->character = NULL;
        }
        lua_pop(L, 1);
        lua_pushvalue(L, -1);
        lua_pushnil(L);
        lua_rawset(L, -4);
    }
}

static void push_ids(lua_State *L, World *world) {
    size_t characters = world_character_count(world), bodies = space_body_count(world->space);
    lua_createtable(L, (int)characters, 0);
    lua_createtable(L, (int)bodies, 0);
    for (size_t i = 0; i < characters; i++) {
        lua_pushinteger(L, world_character_at(world, i)->motor.id);
        lua_rawseti(L, -3, (lua_Integer)i + 1);
    }
    for (size_t i = 0; i < bodies; i++) {
        lua_pushinteger(L, space_body_at(world->space, i)->id);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
}

/* restore(world, snapshot) -> the ids of its characters, and those of its bodies. The handle of
 * each is dead until it is bound again. */
static int l_restore(lua_State *L) {
    Reader extra, state;
    World *world = bind_check_world(L, 1);
    check_snapshot(L, 2, &extra, &state);
    bind_check_status(L, snapshot_restore(world, state), "restore");
    world->events.count = 0;
    unbind_all(L, VALUE_INSTANCES);
    unbind_all(L, VALUE_BODIES);
    push_ids(L, world);
    return 2;
}

void bind_open_snapshot(lua_State *L) {
    static const luaL_Reg functions[] = {{"snapshot", l_snapshot},
                                         {"snapshot_extra", l_snapshot_extra},
                                         {"restore", l_restore},
                                         {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
}
