/* Numbers, vectors, rotations and layers between Lua and C. Every check refuses NaN, and names
 * `what` in its error. */
#pragma once

#include "math/vector.h"
#include "script/sandbox/errors.h"
#include "world/state/world.h"

typedef struct VecValue {
    uint64_t tag;
    Point value;
} VecValue;

typedef struct QuatValue {
    uint64_t tag;
    versors value;
} QuatValue;

/* Pushes a new metatable that scripts cannot reach, registered instead of any by that name. */
void bind_new_metatable(lua_State *L, const char *name);

/* From -limit to limit. */
double bind_check_number(lua_State *L, int index, const char *what, double limit);
double bind_check_range(lua_State *L, int index, const char *what, double min, double max);
/* Any finite number of degrees, which it wraps into (-180, 180]. */
double bind_check_angle(lua_State *L, int index, const char *what);
bool bind_check_boolean(lua_State *L, int index, const char *what);
const char *bind_check_text(lua_State *L, int index, const char *what);

/* Takes a vec, { x, y, z } or { x =, y =, z = }, whatever the numbers are. */
bool bind_to_point(lua_State *L, int index, Point *point);

Point bind_check_point(lua_State *L, int index, const char *what);
vec3s bind_check_vec3(lua_State *L, int index, const char *what, double limit);
/* One vector or three numbers, as a method's last arguments. */
vec3s bind_check_vec3_or_numbers(lua_State *L, int index, const char *what, double limit);
/* Of any length but zero; gives it at unit length. */
vec3s bind_check_direction(lua_State *L, int index, const char *what);
vec3s bind_check_direction_or_numbers(lua_State *L, int index, const char *what);
versors bind_check_quat(lua_State *L, int index, const char *what);

/* A name, a list of names, { except = either } or "all". */
uint32_t bind_check_layers(lua_State *L, int index, World *world);

/* The index of a name in a table; it is added if `may_add`, and otherwise has to be known.
 * Argument 1 is a handle of its world. */
int bind_check_name(lua_State *L, int index, Names *names, const char *noun, bool may_add);

/* Each returns how many values it has pushed, for a binding to return. */
int bind_push_point(lua_State *L, Point point);
int bind_push_vec3(lua_State *L, vec3s v);
int bind_push_numbers(lua_State *L, Point point);
int bind_push_local(lua_State *L, const Axes *axes, vec3s v); /* right, up and forward */
int bind_push_quat(lua_State *L, versors rotation);
int bind_push_number(lua_State *L, double number);
int bind_push_boolean(lua_State *L, bool value);
int bind_push_nil(lua_State *L);

/* Follows the making of a mesh, which was given the world's error to add to. Returns the mesh to
 * the world at 1, and pushes its hash; or after a failure, nil and the cause. `source` may be nil.
 */
int bind_push_new_mesh(lua_State *L, GaitStatus status, Mesh *mesh, const Value *source);

/* These set a field of the table on top of the stack. */
void bind_set_vec3(lua_State *L, const char *key, vec3s value);
void bind_set_number(lua_State *L, const char *key, double value);
void bind_set_integer(lua_State *L, const char *key, lua_Integer value);
void bind_set_boolean(lua_State *L, const char *key, bool value);
void bind_set_text(lua_State *L, const char *key, const char *text); /* NULL is nil */

/* Empties the table at an absolute index, but for the names that `kept` has, unless that is NULL.
 */
void bind_clear_table(lua_State *L, int table, const Value *kept);
