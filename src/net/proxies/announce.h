/* A proxy's events are for observers and the host. They never reach its scripts, or the scene. */
#pragma once

#include "world/state/world.h"

/* Each takes the world's queue from this index on. */
void announce_events(World *world, size_t first);
void events_drop_from(World *world, size_t first);
