#pragma once

#include "script/values/handle.h"

/* The next world that the library makes in this state is this one, which stays the caller's. */
void bind_lend_world(lua_State *L, World *world);

/* Of the argument at an index: a whole number, and 1 if it is left out. */
int64_t bind_check_ticks(lua_State *L, int index);
