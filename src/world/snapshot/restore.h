/* Putting a world, or one character, back as a snapshot has it: all or nothing, with the current
 * scripts, calling none of them and sending no event. Not while a callback is running. */
#pragma once

#include "world/snapshot/format.h"

/* It changes what differs, and leaves the host's own bodies alone. */
GaitStatus restore_world(World *world, const OpenSnapshot *snapshot);

/* The character stays who it is: it keeps its id, name, handle, input map and bindings. It has to
 * be built on the same file as the one that was saved, with the same movement type, rig and
 * animator. */
GaitStatus restore_character(World *world, Character *character, const OpenSnapshot *snapshot);
