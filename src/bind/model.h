/* Model files as Lua values. */
#pragma once

#include "import/model.h"

#include <lua.h>

const Model *bind_check_model(lua_State *L, int index);
