/* Sending for the Lua tables that a character's scripts will read, before its turn comes. */
#pragma once

#include "sim/world.h"

/* The hook Hooks.send_ahead. */
void bind_send_ahead(const World *world, size_t index);
