/* gait.spline, and the fields and methods of a spline. */
#include "script/values/declarations.h"
#include "script/values/open.h"
#include "script/values/spline.h"
#include "script/values/values.h"

#include <float.h>

static const Spline *check_self(lua_State *L) {
    if (bind_tag_of(L, 1) != TAG_SPLINE)
        bind_fail(L, "call a spline's method with a colon, as in spline:method()");
    return bind_spline_of(L, 1);
}

static int push_sample(lua_State *L, int (*push)(lua_State *, Point)) {
    const Spline *spline = check_self(L);
    SplineSample sample = spline_at(spline, bind_check_number(L, 2, "the distance", DBL_MAX));
    int count = push(L, sample.point);
    return count + push(L, sample.tangent);
}

static int l_at(lua_State *L) { return push_sample(L, bind_push_point); }
static int l_at_xyz(lua_State *L) { return push_sample(L, bind_push_numbers); }

/* One vector or three numbers. */
static Point check_target(lua_State *L) {
    if (lua_gettop(L) < 4) return bind_check_point(L, 2, "the point");
    double xyz[3];
    for (int i = 0; i < 3; i++)
        xyz[i] = bind_check_number(L, 2 + i, "the point", GAIT_MAX_COORDINATE);
    return (Point){xyz[0], xyz[1], xyz[2]};
}

static int l_nearest(lua_State *L) {
    const Spline *spline = check_self(L);
    return bind_push_number(L, spline_nearest(spline, check_target(L)));
}

static int push_points(lua_State *L, const SplineDef *def) {
    lua_createtable(L, (int)def->count, 0);
    for (size_t i = 0; i < def->count; i++) {
        bind_push_point(L, def->points[i]);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    return 1;
}

enum { LENGTH, CLOSED, STRAIGHT, POINTS, MEMBER_COUNT };
static const char *const MEMBERS[MEMBER_COUNT] = {"length", "closed", "straight", "points"};

/* The members table gives a method, or the number of a field. */
static int l_index(lua_State *L) {
    const Spline *spline = check_self(L);
    lua_pushvalue(L, 2);
    int type = lua_rawget(L, lua_upvalueindex(1));
    if (type == LUA_TFUNCTION) return 1;
    if (type == LUA_TNIL)
        bind_fail_unknown(L, "field", luaL_tolstring(L, 2, NULL), lua_upvalueindex(1));
    switch (lua_tointeger(L, -1)) {
    case LENGTH: return bind_push_number(L, spline->length);
    case CLOSED: return bind_push_boolean(L, spline->def.closed);
    case STRAIGHT: return bind_push_boolean(L, spline->def.straight);
    default: return push_points(L, &spline->def);
    }
}

static int l_newindex(lua_State *L) {
    bind_fail(L, "a gait.spline cannot be changed; make a new one");
}

static int l_tostring(lua_State *L) {
    const SplineDef *def = &check_self(L)->def;
    lua_pushfstring(L, "%s spline of %d points", def->closed ? "closed" : "open", (int)def->count);
    return 1;
}

static void read_options(lua_State *L, int index, SplineDef *def) {
    if (!lua_istable(L, index)) bind_fail_value(L, index, "a spline's options", "a table");
    lua_newtable(L);
    int known = lua_gettop(L);
    bind_set_boolean(L, MEMBERS[CLOSED], true);
    bind_set_boolean(L, MEMBERS[STRAIGHT], true);
    for (lua_pushnil(L); lua_next(L, index); lua_settop(L, known + 1)) {
        const char *key = luaL_tolstring(L, known + 1, NULL);
        if (lua_getfield(L, known, key) == LUA_TNIL) bind_fail_unknown(L, "option", key, known);
        *(strcmp(key, MEMBERS[CLOSED]) == 0 ? &def->closed : &def->straight) =
            bind_check_boolean(L, known + 2, lua_pushfstring(L, "'%s'", key));
    }
}

/* spline(points, options). The points may be another spline's. */
static int l_spline(lua_State *L) {
    lua_settop(L, 2);
    const Value *kept =
        bind_check_field(L, 1, &(Field){"points", .type = FIELD_SPLINE}, "gait.spline");
    SplineDef def = kept->spline;
    if (!lua_isnil(L, 2)) read_options(L, 2, &def);
    return bind_push_spline(L, &def);
}

void bind_open_spline(lua_State *L) {
    static const luaL_Reg metamethods[] = {
        {"__index", l_index}, {"__newindex", l_newindex}, {"__tostring", l_tostring}, {NULL, NULL}};
    static const luaL_Reg methods[] = {
        {"at", l_at}, {"at_xyz", l_at_xyz}, {"nearest", l_nearest}, {NULL, NULL}};
    bind_new_metatable(L, tag_names[TAG_SPLINE]);
    luaL_newlib(L, methods);
    for (int i = 0; i < MEMBER_COUNT; i++) bind_set_integer(L, MEMBERS[i], i);
    luaL_setfuncs(L, metamethods, 1);
    lua_pop(L, 1);
    lua_pushcfunction(L, l_spline);
    lua_setfield(L, -2, "spline");
}
