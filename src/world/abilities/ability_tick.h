/* Turns a tick's actions into the starts and stops that abilities ask for. */
#pragma once

#include "world/state/world.h"

/* One tick of the list: each in turn may stop, start and update. */
void abilities_tick(World *world, Character *character);
