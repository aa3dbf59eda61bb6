/* The parts of gait.core that keep scripts safe. Each adds to the table on top of the stack. */
#pragma once

#include "script/sandbox/errors.h"

void bind_open_float_mode(lua_State *L);
