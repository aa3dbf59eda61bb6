#pragma once

#include "world/state/world.h"

/* Sends the events for what the motor's move has changed. */
void character_send_motor_events(World *world, Character *character);
