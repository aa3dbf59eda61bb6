/* A character's gravity points where its highest active ability that overrides it says, and
 * otherwise where it was last set to. */
#pragma once

#include "world/state/character.h"

/* Where it points when nothing overrides it. */
vec3s gravity_own(const Character *character);
void gravity_set_own(Character *character, vec3s unit_direction);

/* For an active ability: a unit vector, or zero to let go. */
void gravity_override(Character *character, Ability *ability, vec3s direction);

/* For a snapshot that has been read: whether each direction is a unit vector, or zero. */
bool gravity_is_valid(const Character *character);
