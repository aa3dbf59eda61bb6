/* Decides which contacts with one-way bodies count, so that no stage of a move need know of them.
 *
 * A contact counts if it is with a top surface, from above, and the character is not passing
 * through that surface. It is passing through whatever it overlapped before the move that is being
 * tried. All of this follows from where it is, so there is nothing to save. */
#pragma once

#include "motor/move/context.h"

/* Removes the contacts that do not count, from `first` on. They must have been taken within a
 * radius of the motor's position, or by a cast from above. It replaces what has been gathered. */
void filter_one_way(MoveContext *context, Contacts *contacts, size_t first);

/* Whether its ground is a one-way body. */
bool stands_on_one_way(const MoveContext *context);

/* How far it must sink into its ground to be passing through that. */
float one_way_entry_depth(const MoveContext *context);
