/* Saving and restoring a world or one character, and stepping one alone. */
#include "script/bindings/members.h"
#include "script/bindings/open.h"
#include "script/bindings/world.h"
#include "script/runtime/entry.h"
#include "script/values/values.h"
#include "world/isolated_step.h"
#include "world/snapshot/restore.h"
#include "world/snapshot/save.h"
#include "world/tick.h"

#include <inttypes.h>
#include <stdio.h>

/* The world or the character at 1, between ticks. */
static const Handle *check_subject(lua_State *L, const char *what) {
    const Handle *handle =
        bind_check_handle(L, 1, bind_tag_of(L, 1) == TAG_CHARACTER ? TAG_CHARACTER : TAG_WORLD);
    bind_check(L, world_check_between_ticks(handle->binding->world, what));
    return handle;
}

static Writer *empty_writer(lua_State *L) {
    Writer *writer = &bind_binding_of(L, 1)->snapshot;
    writer_clear(writer);
    return writer;
}

static int push_written(lua_State *L, GaitStatus status) {
    const Writer *writer = &bind_binding_of(L, 1)->snapshot;
    bind_check(L, status);
    lua_pushlstring(L, (const char *)writer->bytes.items, writer->bytes.count);
    return 1;
}

static int snapshot(lua_State *L) {
    const Handle *handle = lua_touserdata(L, 1);
    World *world = handle->binding->world;
    Writer *writer = empty_writer(L);
    bool lenient = lua_toboolean(L, 2);
    push_written(L, handle->character
                        ? snapshot_character(world, handle->character, lenient, writer)
                        : snapshot_world(world, lenient, writer));
    if (!handle->character && !lenient) meshes_note_snapshot(&world->meshes);
    return 1;
}

/* snapshot(world or character, lenient) -> a string. A `lenient` one leaves out state that is not
 * plain data, and is for use within the same entry: no mesh is kept for it. */
static int l_snapshot(lua_State *L) {
    check_subject(L, "snapshot");
    return bind_enter(L, snapshot);
}

/* The method of both. */
static int l_strict_snapshot(lua_State *L) {
    lua_settop(L, 1);
    return l_snapshot(L);
}

static int snapshot_parts(lua_State *L) {
    World *world = bind_world_of(L, 1);
    push_written(L, snapshot_dirty_part(world, empty_writer(L)));
    meshes_note_snapshot(&world->meshes);
    lua_pushinteger(L, (lua_Integer)world->clean_bodies_hash);
    if (lua_rawgeti(L, 2, (lua_Integer)world->clean_bodies_hash) == LUA_TNIL) {
        lua_pop(L, 1);
        push_written(L, snapshot_clean_part(world, empty_writer(L)));
    }
    return 3;
}

/* snapshot_parts(world, known) -> the changing part, the fixed part's hash, and the fixed part.
 * `known` has fixed parts by their hashes, which need not be made again. */
static int l_snapshot_parts(lua_State *L) {
    bind_check(L, world_check_between_ticks(bind_check_world(L, 1), "snapshot"));
    luaL_checktype(L, 2, LUA_TTABLE);
    return bind_enter(L, snapshot_parts);
}

static Reader check_bytes(lua_State *L, int index) {
    size_t size;
    const char *bytes = luaL_checklstring(L, index, &size);
    return reader_of(bytes, size);
}

/* join_snapshot(world, changing part, fixed part) -> a snapshot */
static int l_join_snapshot(lua_State *L) {
    bind_check_world(L, 1);
    return push_written(L, snapshot_join(check_bytes(L, 2), check_bytes(L, 3), empty_writer(L)));
}

static int restore(lua_State *L) {
    const Handle *handle = lua_touserdata(L, 1);
    World *world = handle->binding->world;
    const char *bytes = bind_check_text(L, 2, "a snapshot");
    OpenSnapshot opened;
    bind_check(L, snapshot_open(world, bytes, lua_rawlen(L, 2), &opened));
    bind_check(L, handle->character ? restore_character(world, handle->character, &opened)
                                    : restore_world(world, &opened));
    return 0;
}

/* restore(world or character, snapshot) */
static int l_restore(lua_State *L) {
    check_subject(L, "restore");
    return bind_enter(L, restore);
}

static int hash(lua_State *L) {
    uint64_t value;
    char text[2 * sizeof value + 1];
    bind_check(L, world_hash(bind_world_of(L, 1), &value));
    snprintf(text, sizeof text, "%016" PRIx64, value);
    lua_pushstring(L, text);
    return 1;
}

static int l_hash(lua_State *L) {
    bind_check(L, world_check_between_ticks(bind_check_world(L, 1), "hash"));
    return bind_enter(L, hash);
}

/* checksum(world) -> an integer; see world_checksum */
static int l_checksum(lua_State *L) {
    lua_pushinteger(L, (lua_Integer)world_checksum(bind_check_world(L, 1)));
    return 1;
}

static int step_alone(lua_State *L) {
    int64_t ticks = bind_check_ticks(L, 2);
    size_t count = lua_isnil(L, 3) ? 0 : lua_rawlen(L, 3);
    Value *with = lua_newuserdatauv(L, count * sizeof *with, 0);
    for (size_t i = 0; i < count; i++) {
        lua_rawgeti(L, 3, (lua_Integer)i + 1);
        with[i] = handle_value(bind_check_other(L, lua_gettop(L), "each of 'with'"));
        lua_pop(L, 1);
    }
    bind_check(
        L, isolated_step_run(bind_world_of(L, 1), bind_check_character(L, 1), ticks, with, count));
    return 0;
}

/* step_alone(character, ticks, list or nil) */
static int l_step_alone(lua_State *L) {
    bind_check_character(L, 1);
    check_subject(L, "step");
    return bind_enter(L, step_alone);
}

void bind_open_snapshot(lua_State *L) {
    static const luaL_Reg functions[] = {{"snapshot", l_snapshot},
                                         {"snapshot_parts", l_snapshot_parts},
                                         {"join_snapshot", l_join_snapshot},
                                         {"restore", l_restore},
                                         {"checksum", l_checksum},
                                         {"step_alone", l_step_alone},
                                         {NULL, NULL}};
    static const luaL_Reg of_world[] = {
        {"snapshot", l_strict_snapshot}, {"hash", l_hash}, {NULL, NULL}};
    static const luaL_Reg of_character[] = {{"snapshot", l_strict_snapshot}, {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
    bind_add_members(L, TAG_WORLD, of_world, NULL);
    bind_add_members(L, TAG_CHARACTER, of_character, NULL);
}
