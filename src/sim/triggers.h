/* Which triggers each character is inside, and the events that a change sends. */
#pragma once

#include "sim/character.h"

/* Follows the character's move on this tick, so that a trigger passed through is entered and left.
 */
void triggers_update(World *world, Character *character);
