/* Telling a world's probe (lua/gait/world/probe.lua) what its scripts cost and what they cast.
 * With no probe, each of these is one test of a flag. */
#pragma once

#include "script/values/handle.h"

/* As guard_call, and timed. The first argument tells the probe whose callback it is. */
Outcome probe_call(Binding *binding, int arguments, int results, double seconds);

typedef struct ProbedCast {
    Point origin;
    vec3s direction;
    float distance; /* as far as it got */
    float radius;
    bool found;
} ProbedCast;

/* Argument 1 of the calling function is a checked handle of the world. */
static inline bool probe_is_on(lua_State *L) {
    return ((const Handle *)lua_touserdata(L, 1))->binding->probed;
}

void probe_cast(lua_State *L, ProbedCast cast);

/* Shows a sweep of the whole character, from feet at `from`, by its first capsule. */
void probe_sweep(lua_State *L, const Motor *motor, Point from, vec3s direction, float distance,
                 bool found);
