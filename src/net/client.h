/* A world as the client of a server. */
#pragma once

#include "net/client_state.h"

/* For a world with no role, and a `def` that has been checked. */
GaitStatus client_start(World *world, const GaitNetDef *def);

/* See connection_close. The world stays as it is from then on. */
void client_leave(World *world, const char *reason, const char *told);
