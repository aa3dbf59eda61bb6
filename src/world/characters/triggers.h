/* Which triggers each character is inside, and the events that a change sends. */
#pragma once

#include "world/state/world.h"

/* Notes where the character is as the start of this tick's move. False when memory runs out. */
bool triggers_begin_move(Character *character);

/* Follows that move, so that a trigger passed through is entered and left. False once it is known
 * to be inside none. */
bool triggers_update(World *world, Character *character);
