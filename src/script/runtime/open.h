/* The parts of gait.core that watch scripts run. Each adds to the table on top of the stack. */
#pragma once

#include "script/values/handle.h"

void bind_open_profiler(lua_State *L);
