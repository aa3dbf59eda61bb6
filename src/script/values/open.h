/* The parts of gait.core that work on plain values. Each adds to the table on top of the stack. */
#pragma once

#include "script/values/handle.h"

void bind_open_declarations(lua_State *L);
void bind_open_decode(lua_State *L);
void bind_open_encode(lua_State *L);
void bind_open_keys(lua_State *L);
void bind_open_maths(lua_State *L);
void bind_open_spline(lua_State *L);
void bind_open_vec(lua_State *L);
