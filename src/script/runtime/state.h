/* Scripts' declared state as stored data: a table from the name of each slot to the fields that are
 * not as declared. A field that has been set to nil is there, with nil. With no such fields there
 * are no bytes, so a script that has never changed its state costs nothing. */
#pragma once

#include "world/state/world.h"

/* The hooks save_state and load_state. */
GaitStatus bind_save_state(World *world, Character *character, Writer *writer, bool lenient);
void bind_load_state(World *world, Character *character, Reader state);
