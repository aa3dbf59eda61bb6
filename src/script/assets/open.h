/* The parts of gait.core that load and save files. Each adds to the table on top of the stack. */
#pragma once

#include "script/values/handle.h"

void bind_open_animator(lua_State *L);
void bind_open_colliders(lua_State *L);
void bind_open_files(lua_State *L);
void bind_open_model(lua_State *L);
void bind_open_atomic_file(lua_State *L);
void bind_open_rig(lua_State *L);
