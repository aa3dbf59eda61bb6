/* The methods and fields of handles. They come from a table that C begins and the library
 * completes. */
#pragma once

#include "script/values/handle.h"

/* With the module on top of the stack: adds to a kind's members. Each list ends in a NULL name, and
 * may be NULL. A getter sees the handle at 1, and replaces the property's own. */
void bind_add_members(lua_State *L, Tag tag, const luaL_Reg *methods, const luaL_Reg *getters);
