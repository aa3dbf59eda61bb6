/* gait.vec and gait.quat: immutable values with operators. */
#include "math/rotation.h"
#include "script/values/open.h"
#include "script/values/values.h"

#include <float.h>
#include <stdio.h>
#include <string.h>

static Point operand(lua_State *L, int index) {
    Point point;
    if (!bind_to_point(L, index, &point)) bind_fail_value(L, index, "the operand", "a vector");
    return point;
}

static double scalar(lua_State *L, int index) {
    if (lua_type(L, index) != LUA_TNUMBER) bind_fail_value(L, index, "the operand", "a number");
    return lua_tonumber(L, index);
}

static Point scaled(Point p, double by) { return (Point){p.x * by, p.y * by, p.z * by}; }
static Point sum(Point a, Point b) { return (Point){a.x + b.x, a.y + b.y, a.z + b.z}; }
static double dot(Point a, Point b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

static Point unit(Point p) {
    double length = sqrt(dot(p, p));
    return length > 0 ? (Point){p.x / length, p.y / length, p.z / length} : p;
}

/* vec(x, y, z), vec(vector) or vec() */
static int l_vec(lua_State *L) {
    if (lua_gettop(L) == 0) return bind_push_point(L, (Point){0, 0, 0});
    if (lua_type(L, 1) != LUA_TNUMBER) return bind_push_point(L, operand(L, 1));
    return bind_push_point(L, (Point){scalar(L, 1), scalar(L, 2), scalar(L, 3)});
}

/* to_vec(value) -> a vec, or nil unless it is a vector within the limit on coordinates */
static int l_to_vec(lua_State *L) {
    Point p;
    if (!bind_to_point(L, 1, &p) || !point_within(p, GAIT_MAX_COORDINATE)) return 0;
    /* A vec never changes, so it needs no copy, and compares with itself without a call. */
    lua_settop(L, 1);
    return lua_istable(L, 1) ? bind_push_point(L, p) : 1;
}

static int l_add(lua_State *L) { return bind_push_point(L, sum(operand(L, 1), operand(L, 2))); }

static int l_subtract(lua_State *L) {
    return bind_push_point(L, sum(operand(L, 1), scaled(operand(L, 2), -1)));
}

static int l_negate(lua_State *L) { return bind_push_point(L, scaled(operand(L, 1), -1)); }

static int l_multiply(lua_State *L) {
    int vector = lua_type(L, 1) == LUA_TNUMBER ? 2 : 1;
    return bind_push_point(L, scaled(operand(L, vector), scalar(L, 3 - vector)));
}

static int l_divide(lua_State *L) {
    Point p = operand(L, 1);
    double by = scalar(L, 2);
    return bind_push_point(L, (Point){p.x / by, p.y / by, p.z / by});
}

static int l_dot(lua_State *L) { return bind_push_number(L, dot(operand(L, 1), operand(L, 2))); }

static int l_length(lua_State *L) {
    Point p = operand(L, 1);
    return bind_push_number(L, sqrt(dot(p, p)));
}

static int l_distance(lua_State *L) {
    Point apart = sum(operand(L, 1), scaled(operand(L, 2), -1));
    return bind_push_number(L, sqrt(dot(apart, apart)));
}

static int l_unit(lua_State *L) { return bind_push_point(L, unit(operand(L, 1))); }

static int l_cross(lua_State *L) {
    Point a = operand(L, 1), b = operand(L, 2);
    return bind_push_point(
        L, (Point){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x});
}

static int l_flatten(lua_State *L) {
    Point p = operand(L, 1), normal = unit(operand(L, 2));
    return bind_push_point(L, sum(p, scaled(normal, -dot(p, normal))));
}

static int l_lerp(lua_State *L) {
    return bind_push_point(L, point_lerp(operand(L, 1), operand(L, 2), scalar(L, 3)));
}

static int l_angle(lua_State *L) {
    return bind_push_number(L, degrees_between(vec3_from_point(unit(operand(L, 1))),
                                               vec3_from_point(unit(operand(L, 2)))));
}

static int l_unpack(lua_State *L) { return bind_push_numbers(L, operand(L, 1)); }

/* Returns how many components the vec or quat at `index` has; 0 for anything else. */
static int components_of(lua_State *L, int index, double components[4]) {
    const void *memory = lua_touserdata(L, index);
    switch (bind_tag_of(L, index)) {
    case TAG_VEC: memcpy(components, &((const VecValue *)memory)->value, sizeof(Point)); return 3;
    case TAG_QUAT:
        for (int i = 0; i < 4; i++) components[i] = ((const QuatValue *)memory)->value.raw[i];
        return 4;
    default: return 0;
    }
}

/* The members table gives a method, or the number of a component. */
static int l_index(lua_State *L) {
    double components[4];
    int count = components_of(L, 1, components);
    lua_pushvalue(L, 2);
    int type = lua_rawget(L, lua_upvalueindex(1));
    if (type == LUA_TFUNCTION) return 1;
    lua_Integer component = lua_tointeger(L, type == LUA_TNUMBER ? -1 : 2);
    if (component >= 1 && component <= count) return bind_push_number(L, components[component - 1]);
    if (lua_type(L, 2) == LUA_TNUMBER) return 0; /* so that ipairs ends */
    bind_fail_unknown(L, "field", luaL_tolstring(L, 2, NULL), lua_upvalueindex(1));
}

static int l_newindex(lua_State *L) {
    bind_fail(L, "a %s cannot be changed; make a new one", tag_names[bind_tag_of(L, 1)]);
}

static int l_equal(lua_State *L) {
    double a[4], b[4];
    int count = components_of(L, 1, a);
    bool equal = count == components_of(L, 2, b);
    for (int i = 0; i < count && equal; i++) equal = a[i] == b[i];
    return bind_push_boolean(L, equal);
}

static int l_tostring(lua_State *L) {
    double c[4] = {0};
    char text[128];
    if (components_of(L, 1, c) == 3)
        snprintf(text, sizeof text, "(%.7g, %.7g, %.7g)", c[0] + 0.0, c[1] + 0.0, c[2] + 0.0);
    else
        snprintf(text, sizeof text, "quat(%.6g, %.6g, %.6g, %.6g)", c[0], c[1], c[2], c[3]);
    lua_pushstring(L, text);
    return 1;
}

/* quat(axis, degrees), quat(from, to), quat { x, y, z, w } or quat() */
static int l_quat(lua_State *L) {
    if (lua_gettop(L) == 0) return bind_push_quat(L, ROTATION_NONE);
    if (lua_gettop(L) == 1) return bind_push_quat(L, bind_check_quat(L, 1, "the argument"));
    vec3s first = bind_check_direction(L, 1, "the axis");
    if (lua_type(L, 2) == LUA_TNUMBER)
        return bind_push_quat(L,
                              rotation_about(first, bind_check_number(L, 2, "the angle", DBL_MAX)));
    vec3s across = fabsf(first.z) < 0.9f ? vec3_of(0, 0, -1) : vec3_of(0, 1, 0);
    across = glms_vec3_normalize(vec3_flatten(across, first));
    return bind_push_quat(
        L, rotation_between(first, bind_check_direction(L, 2, "the direction"), across));
}

/* quat * quat turns by the second and then the first; quat * vector turns the vector. */
static int l_turn(lua_State *L) {
    versors q = bind_check_quat(L, 1, "the left operand");
    if (bind_tag_of(L, 2) != TAG_QUAT)
        return bind_push_vec3(L, rotate(q, vec3_from_point(operand(L, 2))));
    return bind_push_quat(
        L, glms_quat_normalize(glms_quat_mul(q, bind_check_quat(L, 2, "the operand"))));
}

static int l_inverse(lua_State *L) {
    return bind_push_quat(L, glms_quat_conjugate(bind_check_quat(L, 1, "the operand")));
}

static void create_class(lua_State *L, Tag tag, const luaL_Reg *operators,
                         const luaL_Reg *methods) {
    static const luaL_Reg common[] = {{"__index", l_index},
                                      {"__newindex", l_newindex},
                                      {"__eq", l_equal},
                                      {"__tostring", l_tostring},
                                      {NULL, NULL}};
    static const char *const components[] = {"x", "y", "z", "w"};
    bind_new_metatable(L, tag_names[tag]);
    luaL_setfuncs(L, operators, 0);
    lua_newtable(L);
    luaL_setfuncs(L, methods, 0);
    for (int i = 0; i < (tag == TAG_VEC ? 3 : 4); i++) {
        lua_pushinteger(L, i + 1);
        lua_setfield(L, -2, components[i]);
    }
    luaL_setfuncs(L, common, 1);
    lua_pop(L, 1);
}

void bind_open_vec(lua_State *L) {
    static const luaL_Reg vec_operators[] = {{"__add", l_add},    {"__sub", l_subtract},
                                             {"__unm", l_negate}, {"__mul", l_multiply},
                                             {"__div", l_divide}, {NULL, NULL}};
    static const luaL_Reg vec_methods[] = {{"dot", l_dot},       {"cross", l_cross},
                                           {"length", l_length}, {"distance", l_distance},
                                           {"unit", l_unit},     {"flatten", l_flatten},
                                           {"lerp", l_lerp},     {"angle", l_angle},
                                           {"unpack", l_unpack}, {NULL, NULL}};
    static const luaL_Reg quat_operators[] = {{"__mul", l_turn}, {NULL, NULL}};
    static const luaL_Reg quat_methods[] = {{"inverse", l_inverse}, {NULL, NULL}};
    static const luaL_Reg functions[] = {
        {"vec", l_vec}, {"to_vec", l_to_vec}, {"quat", l_quat}, {NULL, NULL}};
    create_class(L, TAG_VEC, vec_operators, vec_methods);
    create_class(L, TAG_QUAT, quat_operators, quat_methods);
    luaL_setfuncs(L, functions, 0);
}
