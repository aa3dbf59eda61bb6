/* Paths, and the navmesh for drawing. */
#include "navigation/navigation.h"

#include "script/bindings/members.h"
#include "script/bindings/open.h"
#include "script/runtime/entry.h"
#include "script/values/encode.h"
#include "script/values/values.h"

static void push_path(lua_State *L, const NavPath *path) {
    lua_createtable(L, (int)path->count, 0);
    int points = lua_gettop(L);
    for (size_t i = 0; i < path->count; i++) {
        bind_push_point(L, path->corners[i].point);
        lua_rawseti(L, points, (lua_Integer)i + 1);
    }
    lua_newtable(L);
    for (size_t i = 0; i < path->count; i++) {
        if (!path->corners[i].link) continue;
        lua_pushstring(L, path->corners[i].link->name);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    lua_setfield(L, points, "links");
}

/* character:path_to(point, costs) -> a list of points, or nil and the reason */
static int path_to(lua_State *L) {
    Character *character = bind_check_character(L, 1);
    World *world = bind_world_of(L, 1);
    Point to = bind_check_point(L, 2, "the destination");
    Value table = lua_isnil(L, 3) ? NIL : bind_check_plain(L, 3, "'costs'");
    NavCosts costs;
    bind_check(L, navigation_read_costs(world, &table, &costs));
    NavPath path;
    bind_check(L, navigation_find_path(world, character, to, &costs, &path));
    if (path.outcome == PATH_FOUND) {
        push_path(L, &path);
        return 1;
    }
    lua_pushnil(L);
    lua_pushstring(L, path_outcome_name(path.outcome));
    return 2;
}
ENTRY(path_to, TAG_CHARACTER)

void bind_open_navigation(lua_State *L) {
    static const luaL_Reg methods[] = {{"path_to", l_path_to}, {NULL, NULL}};
    bind_add_members(L, TAG_CHARACTER, methods, NULL);
}
