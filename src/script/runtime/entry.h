/* Calls from Lua into a world, and from a world out to Lua. No Lua error ever passes through the
 * world's own code. */
#pragma once

#include "script/values/handle.h"

/* Runs `body` between world_enter and world_leave. Argument 1 is a live handle. The body sees at
 * least ENTRY_ARGUMENTS arguments, and above them three values that it must leave alone. */
int bind_enter(lua_State *L, lua_CFunction body);

#define ENTRY_ARGUMENTS 6

/* A finalizer may run wherever Lua allocates, with the world in the middle of anything, and so
 * cannot enter it. Lua refuses to work its collector from one. */
static inline bool bind_is_finalizing(lua_State *L) { return lua_gc(L, LUA_GCISRUNNING) < 0; }

/* Defines l_NAME, which runs NAME as an entry. */
#define ENTRY(name, tag)                                                                           \
    static int l_##name(lua_State *L) {                                                            \
        bind_check_handle(L, 1, tag);                                                              \
        return bind_enter(L, name);                                                                \
    }

/* In an entry's body: how many arguments there really are. */
int bind_argument_count(lua_State *L);

/* The hooks of those names. */
ScriptFrame bind_push_frame(World *world);
GaitStatus bind_pop_frame(World *world, ScriptFrame outer, bool is_outermost);

/* Work of a hook's that may raise. It has a stack of its own, with a handle at 1. */
typedef void Task(lua_State *L, void *context);
/* GAIT_SCRIPT if it raises. */
GaitStatus bind_protect(World *world, Task *task, void *context);

/* Pushes the library's function of that name, and the world's record as its first argument. */
void bind_push_library(lua_State *L, const char *name);
