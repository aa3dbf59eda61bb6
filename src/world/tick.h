/* The order of a tick, and what begins and ends every call that may run a script. */
#pragma once

#include "world/state/world.h"

/* They nest. Leaving gives `status`, or else a deferred failure. The outermost leave
 * first makes the changes that have waited, and delivers events. */
ScriptFrame world_enter(World *world);
GaitStatus world_leave(World *world, ScriptFrame outer, GaitStatus status);

/* GAIT_BUSY inside a callback, where `what` would invalidate the state that the callback uses. */
GaitStatus world_check_between_ticks(World *world, const char *what);

/* Between an enter and its leave. The second leaves out what a server or a client adds. */
GaitStatus world_tick(World *world);
GaitStatus world_simulate(World *world);
