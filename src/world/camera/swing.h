/* Orbiting the picture a little about the pivot, without turning the look source: so that a target
 * is not behind the character. */
#pragma once

#include "world/state/world.h"

/* After the view has placed the camera. It leaves alone one that is not on the boom. */
void camera_swing(const World *world, Character *character);
