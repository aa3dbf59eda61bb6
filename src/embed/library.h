/* Finds Gait's Lua library, for a program that has made a Lua state of its own. */
#pragma once

#include <lua.h>

/* Opens the standard libraries, puts Gait's first on the search paths, and pushes its `module`.
 * `binary` is the `gait` program or libgait, installed or in a build folder. Raises on failure. */
void library_require(lua_State *L, const char *binary, const char *module);
