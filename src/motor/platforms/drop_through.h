/* Leaves one-way ground downward, by sinking just far enough into it to be passing through. */
#pragma once

#include "motor/move/context.h"

/* False, with nothing changed, unless it stands on a one-way body and nothing solid holds it up at
 * the same level. */
bool drop_through(MoveContext *context);

/* For a character that has no room above a one-way body. It falls, however little it can sink. */
void fall_through(MoveContext *context);
