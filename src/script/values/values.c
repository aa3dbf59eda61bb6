#include "script/values/values.h"

#include "script/values/handle.h"

#include <float.h>
#include <stdio.h>
#include <string.h>

void bind_new_metatable(lua_State *L, const char *name) {
    lua_pushnil(L);
    lua_setfield(L, LUA_REGISTRYINDEX, name);
    luaL_newmetatable(L, name);
    lua_pushstring(L, name);
    lua_setfield(L, -2, "__metatable");
}

__attribute__((cold, noinline)) _Noreturn static void
fail_range(lua_State *L, int index, const char *what, double min, double max) {
    double value = lua_type(L, index) == LUA_TNUMBER ? lua_tonumber(L, index) : NAN;
    char expected[80] = "a finite number";
    if (max == DBL_MAX && min > -DBL_MAX)
        snprintf(expected, sizeof expected, "a finite number of at least %g", min);
    else if (isfinite(value) || (isinf(max) && !isnan(value)))
        snprintf(expected, sizeof expected, "a number from %g to %g", min, max);
    bind_fail_value(L, index, what, expected);
}

double bind_check_range(lua_State *L, int index, const char *what, double min, double max) {
    double value = lua_type(L, index) == LUA_TNUMBER ? lua_tonumber(L, index) : NAN;
    if (value >= min && value <= max) return value;
    fail_range(L, index, what, min, max);
}

double bind_check_number(lua_State *L, int index, const char *what, double limit) {
    return bind_check_range(L, index, what, -limit, limit);
}

double bind_check_angle(lua_State *L, int index, const char *what) {
    return yaw_wrap(bind_check_number(L, index, what, DBL_MAX));
}

bool bind_check_boolean(lua_State *L, int index, const char *what) {
    if (lua_type(L, index) != LUA_TBOOLEAN) bind_fail_value(L, index, what, "true or false");
    return lua_toboolean(L, index);
}

const char *bind_check_text(lua_State *L, int index, const char *what) {
    if (lua_type(L, index) != LUA_TSTRING) bind_fail_value(L, index, what, "a string");
    return lua_tostring(L, index);
}

static bool read_components(lua_State *L, int index, double *components, int count) {
    static const char *const keys[] = {"x", "y", "z", "w"};
    if (!lua_istable(L, index)) return false;
    index = lua_absindex(L, index);
    lua_Unsigned length = lua_rawlen(L, index);
    if (length != 0 && length != (lua_Unsigned)count) return false;
    for (int i = 0; i < count; i++) {
        if (length)
            lua_pushinteger(L, i + 1);
        else
            lua_pushstring(L, keys[i]);
        bool is_number = lua_rawget(L, index) == LUA_TNUMBER;
        components[i] = lua_tonumber(L, -1);
        lua_pop(L, 1);
        if (!is_number) return false;
    }
    return true;
}

bool bind_to_point(lua_State *L, int index, Point *point) {
    double xyz[3];
    if (bind_tag_of(L, index) == TAG_VEC)
        *point = ((const VecValue *)lua_touserdata(L, index))->value;
    else if (read_components(L, index, xyz, 3))
        *point = (Point){xyz[0], xyz[1], xyz[2]};
    else
        return false;
    return true;
}

/* Takes a quat or { x, y, z, w } of some length, and returns it at unit length. */
static bool to_quat(lua_State *L, int index, versors *rotation) {
    double q[4];
    if (bind_tag_of(L, index) == TAG_QUAT) {
        *rotation = ((const QuatValue *)lua_touserdata(L, index))->value;
        return true;
    }
    if (!read_components(L, index, q, 4)) return false;
    double length = sqrt(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3]);
    if (!(length > 0 && isfinite(length))) return false;
    for (int i = 0; i < 4; i++) rotation->raw[i] = (float)(q[i] / length);
    return true;
}

static Point check_within(lua_State *L, int index, const char *what, double limit) {
    Point p;
    if (!bind_to_point(L, index, &p)) bind_fail_value(L, index, what, "a vector, { x, y, z }");
    if (point_within(p, limit)) return p;
    char shown[128];
    snprintf(shown, sizeof shown, "within %g of zero, not (%g, %g, %g)", limit, p.x, p.y, p.z);
    bind_fail(L, "%s must be finite and %s", what, shown);
}

Point bind_check_point(lua_State *L, int index, const char *what) {
    return check_within(L, index, what, GAIT_MAX_COORDINATE);
}

vec3s bind_check_vec3(lua_State *L, int index, const char *what, double limit) {
    return vec3_from_point(check_within(L, index, what, limit));
}

vec3s bind_check_vec3_or_numbers(lua_State *L, int index, const char *what, double limit) {
    if (lua_type(L, index) != LUA_TNUMBER) return bind_check_vec3(L, index, what, limit);
    vec3s v;
    for (int i = 0; i < 3; i++) v.raw[i] = (float)bind_check_number(L, index + i, what, limit);
    return v;
}

static vec3s check_unit(lua_State *L, Point p, const char *what) {
    vec3s direction;
    if (!direction_of(p, &direction)) bind_fail(L, "%s must not be zero", what);
    return direction;
}

vec3s bind_check_direction(lua_State *L, int index, const char *what) {
    return check_unit(L, check_within(L, index, what, FLT_MAX), what);
}

vec3s bind_check_direction_or_numbers(lua_State *L, int index, const char *what) {
    return check_unit(L, point_from_vec3(bind_check_vec3_or_numbers(L, index, what, FLT_MAX)),
                      what);
}

versors bind_check_quat(lua_State *L, int index, const char *what) {
    versors rotation;
    if (!to_quat(L, index, &rotation))
        bind_fail_value(L, index, what, "a rotation, such as gait.quat({ 0, 1, 0 }, 90)");
    return rotation;
}

int bind_check_name(lua_State *L, int index, Names *names, const char *noun, bool may_add) {
    if (lua_type(L, index) != LUA_TSTRING)
        bind_fail_value(L, lua_absindex(L, index), noun, "a name");
    int name;
    GaitStatus status = name_index(names, noun, lua_tostring(L, index), may_add, &name,
                                   world_error(bind_world_of(L, 1)));
    if (status) bind_check(L, status);
    return name;
}

static uint32_t check_listed_layers(lua_State *L, int index, World *world) {
    if (!lua_istable(L, index))
        return 1u << bind_check_name(L, index, &world->names.layers, "layer", true);
    uint32_t mask = 0;
    for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1)) {
        if (!lua_isinteger(L, -2))
            bind_fail(L, "layers must be a name, a list of names, { except = names } or \"all\"");
        mask |= 1u << bind_check_name(L, -1, &world->names.layers, "layer", true);
    }
    return mask;
}

uint32_t bind_check_layers(lua_State *L, int index, World *world) {
    index = lua_absindex(L, index);
    if (lua_type(L, index) == LUA_TSTRING && strcmp(lua_tostring(L, index), "all") == 0)
        return UINT32_MAX;
    if (!lua_istable(L, index)) return check_listed_layers(L, index, world);
    bool all_but = lua_getfield(L, index, "except") != LUA_TNIL;
    uint32_t listed = check_listed_layers(L, all_but ? lua_gettop(L) : index, world);
    lua_pop(L, 1);
    return all_but ? ~listed : listed;
}

int bind_push_point(lua_State *L, Point point) {
    VecValue *vec = lua_newuserdatauv(L, sizeof *vec, 0);
    *vec = (VecValue){TAG_BASE + TAG_VEC, point};
    luaL_setmetatable(L, tag_names[TAG_VEC]);
    return 1;
}

int bind_push_vec3(lua_State *L, vec3s v) { return bind_push_point(L, point_from_vec3(v)); }

int bind_push_numbers(lua_State *L, Point point) {
    lua_pushnumber(L, point.x);
    lua_pushnumber(L, point.y);
    lua_pushnumber(L, point.z);
    return 3;
}

int bind_push_quat(lua_State *L, versors rotation) {
    QuatValue *quat = lua_newuserdatauv(L, sizeof *quat, 0);
    *quat = (QuatValue){TAG_BASE + TAG_QUAT, rotation};
    luaL_setmetatable(L, tag_names[TAG_QUAT]);
    return 1;
}

int bind_push_number(lua_State *L, double number) {
    lua_pushnumber(L, number);
    return 1;
}

int bind_push_boolean(lua_State *L, bool value) {
    lua_pushboolean(L, value);
    return 1;
}

int bind_push_nil(lua_State *L) {
    lua_pushnil(L);
    return 1;
}

int bind_push_local(lua_State *L, const Axes *axes, vec3s v) {
    return bind_push_numbers(L, (Point){glms_vec3_dot(v, axes->right), glms_vec3_dot(v, axes->up),
                                        glms_vec3_dot(v, axes->forward)});
}

int bind_push_new_mesh(lua_State *L, GaitStatus status, Mesh *mesh, const Value *source) {
    if (!status) status = meshes_adopt(&bind_world_of(L, 1)->meshes, &mesh, source);
    if (status) return bind_push_refusal(L, status);
    lua_pushinteger(L, (lua_Integer)mesh_hash(mesh));
    return 1;
}

void bind_set_vec3(lua_State *L, const char *key, vec3s value) {
    bind_push_vec3(L, value);
    lua_setfield(L, -2, key);
}

void bind_set_number(lua_State *L, const char *key, double value) {
    lua_pushnumber(L, value);
    lua_setfield(L, -2, key);
}

void bind_set_integer(lua_State *L, const char *key, lua_Integer value) {
    lua_pushinteger(L, value);
    lua_setfield(L, -2, key);
}

void bind_set_boolean(lua_State *L, const char *key, bool value) {
    lua_pushboolean(L, value);
    lua_setfield(L, -2, key);
}

void bind_set_text(lua_State *L, const char *key, const char *text) {
    lua_pushstring(L, text);
    lua_setfield(L, -2, key);
}

void bind_clear_table(lua_State *L, int table, const Value *kept) {
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) {
        if (kept && lua_type(L, -2) == LUA_TSTRING &&
            !value_is_nil(value_get(kept, lua_tostring(L, -2))))
            continue;
        lua_pushvalue(L, -2);
        lua_pushnil(L);
        lua_rawset(L, table);
    }
}
