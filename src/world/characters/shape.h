/* Changing a character's shape, which it can do only where there is room. */
#pragma once

#include "world/state/world.h"

/* Becomes an upright capsule of this size, now or on the first tick on which there is room. */
void character_request_size(World *world, Character *character, float radius, float height);
void character_try_resize(World *world, Character *character);

/* False, with nothing changed, if there is no room. */
bool character_set_shape(World *world, Character *character, const MotorShape *shape);
