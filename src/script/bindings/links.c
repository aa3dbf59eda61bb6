/* What the library needs to prove links in a scratch world, and to draw them. */
#include "navigation/links/links.h"
#include "navigation/links/surroundings.h"
#include "script/bindings/open.h"
#include "script/runtime/entry.h"
#include "script/values/values.h"

/* apart(world, fn, ...) -> as pcall. Only for a request about links. Meanwhile the world's handles
 * cannot be used, and scripts are timed apart from whichever one asked for the path. */
static int l_apart(lua_State *L) {
    Binding *binding = bind_check_binding(L, 1);
    World *world = binding->world;
    luaL_checktype(L, 2, LUA_TFUNCTION);
    GuardedCall outer = guard_suspend(binding->guard, L);
    binding->world = NULL, binding->is_sealed = true;
    int status = lua_pcall(L, lua_gettop(L) - 2, 1, 0);
    binding->world = world, binding->is_sealed = false;
    guard_resume(binding->guard, &outer);
    lua_pushboolean(L, status == LUA_OK);
    lua_insert(L, -2);
    return 2;
}

/* copy_bodies(scratch, world, ids, lift) -> the copy of the lift, if there is one. `ids` is a
 * string of BodyId. */
static int copy_bodies(lua_State *L) {
    World *scratch = bind_world_of(L, 1), *world = bind_check_world(L, 2);
    size_t size;
    const char *ids = luaL_checklstring(L, 3, &size);
    BodyId id, copy = 0;
    for (size_t at = 0; at + sizeof id <= size; at += sizeof id) {
        memcpy(&id, ids + at, sizeof id);
        bind_check(L, surroundings_copy(world, id, false, scratch, &copy));
    }
    if (!lua_toboolean(L, 4)) return 0;
    bind_check(L, surroundings_copy(world, bind_check_body(L, 4)->id, true, scratch, &copy));
    bind_push_body(L, copy);
    return 1;
}
ENTRY(copy_bodies, TAG_WORLD)

static int l_forget_links(lua_State *L) {
    links_forget(bind_check_world(L, 1));
    return 0;
}

static void append_link(const NavLink *link, bool holds, void *context) {
    lua_State *L = context;
    lua_createtable(L, 0, 4);
    lua_pushstring(L, link->name);
    lua_setfield(L, -2, "name");
    bind_push_point(L, link->start);
    lua_setfield(L, -2, "from");
    bind_push_point(L, link->end);
    lua_setfield(L, -2, "to");
    lua_pushboolean(L, holds);
    lua_setfield(L, -2, "holds");
    lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
}

/* proved_links(character) -> a list of { name, from, to, holds }, in no fixed order */
static int l_proved_links(lua_State *L) {
    Character *character = bind_check_character(L, 1);
    lua_newtable(L);
    links_visit_proved(bind_world_of(L, 1), character, append_link, L);
    return 1;
}

void bind_open_links(lua_State *L) {
    static const luaL_Reg functions[] = {{"apart", l_apart},
                                         {"copy_bodies", l_copy_bodies},
                                         {"forget_links", l_forget_links},
                                         {"proved_links", l_proved_links},
                                         {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
}
