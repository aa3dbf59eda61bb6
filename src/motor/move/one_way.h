/* Decides which contacts with one-way bodies count, so that no stage of a move need know of them.
 *
 * A contact counts if it passes two tests, the cheaper first:
 * 1. It is with a top surface, from above (one_way_top.h). This lets a character through sides and
 *    undersides.
 * 2. The character is not passing through that floor (one_way_passing.h). Without this, a foot that
 *    had come part of the way up through a top would be lifted the rest of the way.
 *
 * Both follow from where the character is, so there is nothing to save. */
#pragma once

#include "motor/move/context.h"

/* Removes the contacts that do not count, from `first` on. They must have been taken within a
 * radius of the motor's position, or by a cast from above. It replaces what has been gathered. */
void filter_one_way(MoveContext *context, Contacts *contacts, size_t first);

bool is_one_way(const MoveContext *context, const Contact *contact);

/* Whether its ground is a one-way body. */
bool stands_on_one_way(const MoveContext *context);

/* How far it must sink into a surface, along its normal, to be passing through that. */
float one_way_entry_depth(const MoveContext *context);
