/* Lua as a world's scripting side. */
#pragma once

#include "world/state/hooks.h"

extern const Hooks lua_hooks;
