/* Which files a Lua state's Gait sees. */
#pragma once

#include "platform/files.h"

#include <lua.h>

/* Before gait.core is opened. `files` must outlive the state. */
void bind_set_files(lua_State *L, const Files *files);

/* NULL, for the disk, unless they have been set. */
const Files *bind_files(lua_State *L);

/* read_file(path, max_bytes) -> its bytes; or nil, the reason, and whether that is its size */
int bind_read_file(lua_State *L);
