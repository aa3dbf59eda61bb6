/* The lists in a character's record, which every format has in the same form. Each is read into a
 * new character. */
#pragma once

#include "world/snapshot/format.h"

/* An entry of a list that has no count starts with a byte that is not zero. */
enum { LIST_END, LIST_ENTRY };

/* Its actions, and then its animator's parameters. */
void write_inputs(const World *world, const Character *character, Writer *writer);
void read_inputs(World *world, Character *character, Reader *reader);

/* What its animator is playing, its input history, and the triggers that it is in. */
void write_progress(const Character *character, Writer *writer);
void read_progress(World *world, Character *character, const Layouts *layouts, Reader *reader);
