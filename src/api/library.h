/* The C library's own Lua state. Lua, Gait's Lua library, and the shipped scripts, scenes and rigs
 * are all built in. */
#pragma once

#include "gait/host.h"

#include <lua.h>

/* A state in which `require "gait"` works, and sees the host's files. Both arguments are copied.
 * NULL if memory runs out. */
lua_State *library_open(const GaitFiles *files, const GaitLog *log);
void library_close(lua_State *L);
