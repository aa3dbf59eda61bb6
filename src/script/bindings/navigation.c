/* Paths, and the navmesh for drawing. */
#include "navigation/navigation.h"

#include "script/bindings/members.h"
#include "script/bindings/open.h"
#include "script/runtime/entry.h"
#include "script/values/encode.h"
#include "script/values/values.h"

static void push_points(lua_State *L, const NavPath *path) {
    lua_createtable(L, (int)path->count, 0);
    for (size_t i = 0; i < path->count; i++) {
        bind_push_point(L, path->corners[i].point);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
}

static void push_path(lua_State *L, const NavPath *path) {
    push_points(L, path);
    lua_newtable(L);
    for (size_t i = 0; i < path->count; i++) {
        if (!path->corners[i].link) continue;
        lua_pushstring(L, path->corners[i].link->name);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    lua_setfield(L, -2, "links");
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

static void append_edge(Point from, Point to, bool is_boundary, void *context) {
    lua_State *L = context;
    lua_createtable(L, 0, 3);
    bind_push_point(L, from);
    lua_setfield(L, -2, "from");
    bind_push_point(L, to);
    lua_setfield(L, -2, "to");
    bind_set_boolean(L, "boundary", is_boundary);
    lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
}

/* character:navmesh_edges(radius, center) -> a list of { from, to, boundary } */
static int navmesh_edges_near(lua_State *L) {
    const Character *character = bind_check_character(L, 1);
    float radius = (float)bind_check_range(L, 2, "the radius", 0, MAX_EDGES_RADIUS);
    Point center =
        lua_isnil(L, 3) ? character->motor.position : bind_check_point(L, 3, "the centre");
    NavMesh *mesh = navigation_mesh(bind_world_of(L, 1), character, NULL);
    bind_check(L, mesh ? GAIT_OK : GAIT_NO_MEMORY);
    lua_newtable(L);
    navmesh_visit_edges(mesh, center, radius, append_edge, L);
    return 1;
}
ENTRY(navmesh_edges_near, TAG_CHARACTER)

/* last_search(world) -> the id of the character that it was for, and its points; or nothing */
static int l_last_search(lua_State *L) {
    const Navigation *navigation = bind_check_world(L, 1)->navigation;
    if (!navigation || !navigation->last_asker) return 0;
    lua_pushinteger(L, navigation->last_asker);
    push_points(L, &navigation->last_path);
    return 2;
}

void bind_open_navigation(lua_State *L) {
    lua_pushcfunction(L, l_last_search);
    lua_setfield(L, -2, "last_search");
    static const luaL_Reg methods[] = {
        {"path_to", l_path_to}, {"navmesh_edges", l_navmesh_edges_near}, {NULL, NULL}};
    bind_add_members(L, TAG_CHARACTER, methods, NULL);
}
