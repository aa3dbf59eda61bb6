/* gait.yaw, gait.smooth, and the bit-exact functions that stand in for those of Lua's math. */
#include "math/exact.h"
#include "math/smooth.h"
#include "script/values/open.h"
#include "script/values/values.h"
#include "world/characters/movement.h"

#include <float.h>

static double angle(lua_State *L, int index) { return bind_check_angle(L, index, "the angle"); }

static double axis(lua_State *L, int index) {
    return bind_check_number(L, index, "the input", DBL_MAX);
}

static int l_wrap(lua_State *L) { return bind_push_number(L, angle(L, 1)); }

static int l_delta(lua_State *L) {
    return bind_push_number(L, yaw_delta(angle(L, 1), angle(L, 2)));
}

static int l_of_input(lua_State *L) {
    return bind_push_number(L, yaw_of_input(axis(L, 1), axis(L, 2)));
}

/* input_strength(x, y) -> its length, with a diagonal no stronger than a straight push */
static int l_input_strength(lua_State *L) {
    double x = axis(L, 1), y = axis(L, 2);
    double length = sqrt(x * x + y * y), limit = input_limit(x, y);
    return bind_push_number(L, length < limit ? length : limit);
}

/* toward(from, to, most) -> from, turned the short way by at most so many degrees */
static int l_toward(lua_State *L) {
    double from = angle(L, 1), left = yaw_delta(from, angle(L, 2));
    double max_turn = bind_check_range(L, 3, "the step", 0, INFINITY);
    return bind_push_number(L, yaw_wrap(from + fmax(-max_turn, fmin(max_turn, left))));
}

/* rotate(x, y, degrees) -> a stick's (x, y), with its heading turned to the right */
static int l_rotate(lua_State *L) {
    double x = axis(L, 1), y = axis(L, 2);
    SinCos turn = sincos_degrees(angle(L, 3));
    lua_pushnumber(L, x * turn.cos + y * turn.sin);
    lua_pushnumber(L, y * turn.cos - x * turn.sin);
    return 2;
}

/* The fraction of `difference` to close, by the time and dt that are arguments 3 and 4. */
static double smoothing(lua_State *L, double difference) {
    double time = bind_check_range(L, 3, "the smoothing time", 0, INFINITY);
    double dt = bind_check_range(L, 4, "dt", 0, DBL_MAX);
    return difference == 0 ? 1 : smoothing_factor(time, dt);
}

/* yaw.smooth(from, to, time, dt) */
static int l_smooth_yaw(lua_State *L) {
    double from = angle(L, 1), difference = yaw_delta(from, angle(L, 2));
    return bind_push_number(L, yaw_wrap(from + difference * smoothing(L, difference)));
}

/* smooth(from, to, time, dt) */
static int l_smooth(lua_State *L) {
    double from = bind_check_number(L, 1, "from", DBL_MAX);
    double to = bind_check_number(L, 2, "to", DBL_MAX);
    double fraction = smoothing(L, to - from);
    return bind_push_number(L, fraction < 1 ? from + (to - from) * fraction : to);
}

typedef struct Unary {
    const char *name;
    double (*function)(double);
} Unary;

static int l_unary(lua_State *L) {
    const Unary *unary = lua_touserdata(L, lua_upvalueindex(1));
    return bind_push_number(L, unary->function(luaL_checknumber(L, 1)));
}

static int l_atan(lua_State *L) {
    return bind_push_number(L, exact_atan2(luaL_checknumber(L, 1), luaL_optnumber(L, 2, 1)));
}

static int l_log(lua_State *L) {
    double natural = exact_log(luaL_checknumber(L, 1));
    if (lua_isnoneornil(L, 2)) return bind_push_number(L, natural);
    double base = luaL_checknumber(L, 2), result = natural / exact_log(base);
    /* A whole power of the base has a whole logarithm, which the division can miss. */
    bool whole = exact_pow(base, round(result)) == lua_tonumber(L, 1);
    return bind_push_number(L, whole ? round(result) : result);
}

static int l_pow(lua_State *L) {
    return bind_push_number(L, exact_pow(luaL_checknumber(L, 1), luaL_checknumber(L, 2)));
}

void bind_open_maths(lua_State *L) {
    static const luaL_Reg yaw[] = {
        {"wrap", l_wrap},     {"delta", l_delta},   {"of_input", l_of_input},
        {"toward", l_toward}, {"rotate", l_rotate}, {"smooth", l_smooth_yaw},
        {NULL, NULL}};
    static const luaL_Reg exact[] = {
        {"atan", l_atan}, {"log", l_log}, {"pow", l_pow}, {NULL, NULL}};
    static const Unary unaries[] = {{"sin", exact_sin},   {"cos", exact_cos},   {"tan", exact_tan},
                                    {"asin", exact_asin}, {"acos", exact_acos}, {"exp", exact_exp}};
    luaL_newlib(L, yaw);
    lua_setfield(L, -2, "yaw");
    lua_pushcfunction(L, l_smooth);
    lua_setfield(L, -2, "smooth");
    lua_pushcfunction(L, l_input_strength);
    lua_setfield(L, -2, "input_strength");
    luaL_newlib(L, exact);
    for (const Unary *unary = unaries; unary < unaries + COUNT_OF(unaries); unary++) {
        lua_pushlightuserdata(L, (void *)unary);
        lua_pushcclosure(L, l_unary, 1);
        lua_setfield(L, -2, unary->name);
    }
    lua_setfield(L, -2, "exact");
}
