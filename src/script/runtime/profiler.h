/* Telling a world's profiler (lua/gait/world/profiler.lua) what its scripts cost and what they
 * cast. With no profiler, each of these is one test of a flag. */
#pragma once

#include "script/values/handle.h"
#include "world/queries.h"

/* As guard_call, and timed. The first argument tells the profiler whose callback it is. */
Outcome profiler_call(Binding *binding, int arguments, int results, double seconds);

typedef struct ProfiledCast {
    Point origin;
    vec3s direction;
    float distance; /* as far as it got */
    float radius;
    bool found;
    const CastBox *box; /* or NULL */
} ProfiledCast;

/* Argument 1 of the calling function is a checked handle of the world. */
static inline bool profiler_is_on(lua_State *L) {
    return ((const Handle *)lua_touserdata(L, 1))->binding->profiled;
}

void profiler_record_cast(lua_State *L, ProfiledCast cast);

/* Shows a sweep of the whole character, from feet at `from`, by its first capsule. */
void profiler_record_sweep(lua_State *L, const Motor *motor, Point from, vec3s direction,
                           float distance, bool found);
