/* Model files as Lua values. */
#pragma once

#include "import/model.h"

#include <lua.h>

const Model *bind_check_model(lua_State *L, int index);

/* Pushes a value that will own the model which is written to the place given back. */
Model **bind_new_model(lua_State *L);
