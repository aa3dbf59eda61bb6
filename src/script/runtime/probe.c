#include "script/runtime/probe.h"

#include "script/runtime/entry.h"
#include "script/values/values.h"

#include <time.h>

/* Metres: how much of an endless cast is shown. */
#define MAX_SHOWN_CAST 1000.0f

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

/* Pushes the probe's function of that name. */
static void push_listener(lua_State *L, const char *name) {
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    bind_push_world_value(L, 1, VALUE_PROBE);
    lua_getfield(L, -1, name);
    lua_remove(L, -2);
}

Outcome probe_call(Binding *binding, int arguments, int results, double seconds) {
    lua_State *L = binding->frame.L;
    int first = lua_gettop(L) - arguments + 1;
    push_listener(L, "enter");
    if (arguments) lua_pushvalue(L, first);
    lua_call(L, arguments ? 1 : 0, 0);

    double start = now();
    binding->callbacks++;
    Outcome outcome =
        guard_call(binding->guard, L, arguments, results, binding->frame.handler, seconds);
    binding->callbacks--;
    double spent = now() - start;

    if (outcome == OUTCOME_INTERRUPTED || !binding->probed) return outcome;
    push_listener(L, "leave");
    lua_pushnumber(L, spent);
    lua_call(L, 1, 0);
    return outcome;
}

void probe_cast(lua_State *L, ProbedCast cast) {
    vec3s span = glms_vec3_scale(cast.direction, fminf(cast.distance, MAX_SHOWN_CAST));
    push_listener(L, "cast");
    bind_push_point(L, cast.origin);
    bind_push_point(L, point_add(cast.origin, span));
    lua_pushnumber(L, cast.radius);
    lua_pushboolean(L, cast.found);
    lua_call(L, 4, 0);
}

void probe_sweep(lua_State *L, const Motor *motor, Point from, vec3s direction, float distance,
                 bool found) {
    const Capsule *part = &motor->shape.capsules[0];
    Point center = point_add(from, axes_apply(&motor->axes, part->a));
    probe_cast(L, (ProbedCast){center, direction, distance, part->radius, found});
}

/* set_probe(world, listeners or nil) */
static int l_set_probe(lua_State *L) {
    bind_check_binding(L, 1)->probed = lua_istable(L, 2);
    lua_settop(L, 2);
    lua_setiuservalue(L, 1, VALUE_PROBE);
    return 0;
}

/* capsules(character) -> a list of { from, to, radius }, in the world */
static int l_capsules(lua_State *L) {
    const Motor *motor = bind_check_motor(L, 1);
    lua_newtable(L);
    for (int i = 0; i < motor->shape.count; i++) {
        const Capsule *part = &motor->shape.capsules[i];
        lua_createtable(L, 3, 0);
        bind_push_point(L, point_add(motor->position, axes_apply(&motor->axes, part->a)));
        bind_push_point(L, point_add(motor->position, axes_apply(&motor->axes, part->b)));
        lua_pushnumber(L, part->radius);
        for (int item = 3; item >= 1; item--) lua_rawseti(L, -1 - item, item);
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

void bind_open_probe(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"set_probe", l_set_probe}, {"capsules", l_capsules}, {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
}
