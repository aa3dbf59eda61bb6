#pragma once

#include "world/state/world.h"

/* Tells listeners what the motor's move has changed. */
void character_report(World *world, Character *character);
