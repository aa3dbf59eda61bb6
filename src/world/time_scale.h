/* Slow motion and hit-stop: what they do as a tick begins. */
#pragma once

#include "world/state/world.h"

/* Once the tick has been counted: settles how much of it passes for the world, and for each
 * character that it steps. */
void clocks_advance(World *world);
