/* What scripts and hosts do to a character's motor, where the world has a rule of its own. */
#pragma once

#include "world/state/world.h"

/* Adds m/s. GAIT_BAD_VALUE: it would be too fast. */
GaitStatus character_impulse(World *world, Character *character, vec3s change);

/* Each takes the handle of a body or a character that the world has, or nil for neither. */
GaitStatus character_attach(World *world, Character *character, Value carrier, bool is_solid);
void character_ignore(Character *character, Value other);
