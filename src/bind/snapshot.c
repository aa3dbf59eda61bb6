/* The C half of world:snapshot and world:restore. */
#include "sim/snapshot.h"
#include "bind/open.h"
#include "bind/values.h"

/* snapshot(world, extra, only_hash) -> the snapshot, or its hash as an integer */
static int l_snapshot(lua_State *L) {
    Binding *binding = bind_check_binding(L, 1);
    Writer *writer = &binding->scratch;
    size_t size;
    const char *extra = luaL_checklstring(L, 2, &size);
    writer->bytes.count = 0;
    writer->failed = false;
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

/* restore(world, snapshot): every character's and body's handle is dead until it is bound again */
static int l_restore(lua_State *L) {
    Reader extra, state;
    World *world = bind_check_world(L, 1);
    check_snapshot(L, 2, &extra, &state);
    bind_check_status(L, snapshot_restore(world, state), "restore");
    world->events.count = 0;
    unbind_all(L, VALUE_INSTANCES);
    unbind_all(L, VALUE_BODIES);
    return 0;
}

void bind_open_snapshot(lua_State *L) {
    static const luaL_Reg functions[] = {{"snapshot", l_snapshot},
                                         {"snapshot_extra", l_snapshot_extra},
                                         {"restore", l_restore},
                                         {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
}
