/* Giving a character a path, and following it. */
#include "navigation/steering/following.h"
#include "navigation/steering/path.h"
#include "script/bindings/members.h"
#include "script/bindings/open.h"
#include "script/runtime/entry.h"
#include "script/values/decode.h"
#include "script/values/encode.h"
#include "script/values/values.h"

/* character:set_path(points) */
static int l_set_path(lua_State *L) {
    Character *character = bind_check_character(L, 1);
    if (lua_toboolean(L, 2) && !lua_istable(L, 2))
        bind_fail_value(L, 2, "the path", "a list of points, or nil");
    size_t count = lua_istable(L, 2) ? lua_rawlen(L, 2) : 0;
    /* One too many is enough to be refused. */
    if (count > MAX_PATH_CORNERS) count = MAX_PATH_CORNERS + 1;
    Point *points = lua_newuserdatauv(L, count * sizeof(Point), 0);
    for (size_t i = 0; i < count; i++, lua_pop(L, 1)) {
        lua_rawgeti(L, 2, (lua_Integer)i + 1);
        points[i] = bind_check_point(L, lua_gettop(L), "each point of the path");
    }
    bind_check(L, agent_set_path(bind_world_of(L, 1), character, points, count));
    return 0;
}

/* character:request_path(goal, costs, avoid) -> nil while it waits; false and a reason; or the
 * path's length, its first link and the metres from there on */
static int request_path(lua_State *L) {
    World *world = bind_world_of(L, 1);
    Value goal = bind_check_plain(L, 2, "the goal"), costs = bind_check_plain(L, 3, "the costs");
    Value avoid = bind_check_plain(L, 4, "the points to avoid");
    Value *link = bind_new_box(L);
    PathAnswer answer;
    bind_check(L, agent_request_path(world, bind_check_character(L, 1), &goal, &costs, &avoid,
                                     &answer, link));
    if (answer.outcome == PATH_WAITING) return bind_push_nil(L);
    if (answer.outcome != PATH_FOUND) {
        lua_pushboolean(L, false);
        lua_pushstring(L, path_outcome_name(answer.outcome));
        return 2;
    }

    lua_pushnumber(L, answer.length);
    bind_push_value(L, link);
    lua_pushnumber(L, answer.beyond);
    return 3;
}
ENTRY(request_path, TAG_CHARACTER)

static double optional_range(lua_State *L, int index, const char *what, double min, double max,
                             double usual) {
    return lua_isnoneornil(L, index) ? usual : bind_check_range(L, index, what, min, max);
}

/* character:follow_path(pace, tolerance, turn_rate, strafes) -> status, right, forward, turn, left
 */
static int l_follow_path(lua_State *L) {
    static const char *const statuses[] = {"under_way", "arrived", "lost", "blocked", "no_path"};
    const Handle *handle = bind_check_handle(L, 1, TAG_CHARACTER);
    GaitFollowDef def = {
        optional_range(L, 2, "the pace", MIN_PACE, MAX_PACE, USUAL_FOLLOW_DEF.pace),
        optional_range(L, 3, "the tolerance", 0, MAX_TOLERANCE, USUAL_FOLLOW_DEF.tolerance),
        optional_range(L, 4, "the turning rate", 0, INFINITY, INFINITY),
        lua_isnoneornil(L, 5) || bind_check_boolean(L, 5, "'strafes'")};
    GaitFollowStep step;
    bind_check(L, agent_follow(handle->binding->world, handle->character, &def, &step));
    lua_pushstring(L, statuses[step.status]);
    lua_pushnumber(L, step.right);
    lua_pushnumber(L, step.forward);
    lua_pushnumber(L, step.turn);
    lua_pushnumber(L, step.left);
    return 5;
}

/* character:path_ahead() -> the corners that it has yet to reach */
static int l_path_ahead(lua_State *L) {
    const Character *character = bind_check_character(L, 1);
    lua_newtable(L);
    for (size_t i = 0; i < agent_corners_ahead(character->agent); i++) {
        bind_push_point(L, agent_corner(character->agent)[i].point);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    return 1;
}

void bind_open_steering(lua_State *L) {
    static const luaL_Reg methods[] = {{"set_path", l_set_path},
                                       {"request_path", l_request_path},
                                       {"follow_path", l_follow_path},
                                       {"path_ahead", l_path_ahead},
                                       {NULL, NULL}};
    bind_add_members(L, TAG_CHARACTER, methods, NULL);
}
