/* Look-at: what a character's head is turned toward, and the easing of that. */
#pragma once

#include "world/state/world.h"

/* A point, a body, a character, or nil for none. */
GaitStatus character_set_look_at(World *world, Character *character, const Value *target);
Value character_look_at(const World *world, const Character *character);

/* After the move, for a character that has targets. */
void look_at_follow(const World *world, Character *character, double dt);
