/* Hits as Lua tables. Argument 1 of the calling function is a handle of the world. */
#pragma once

#include "script/values/handle.h"

int bind_push_hit(lua_State *L, const Hit *hit);
int bind_push_hits(lua_State *L, const Hit *hits, size_t count);

/* A distance to cast over: zero or more, and possibly infinite. */
float bind_check_distance(lua_State *L, int index);
