/* The module gait.core. */
#pragma once

#include "script/values/handle.h"

GAIT_API int luaopen_gait_core(lua_State *L);
