/* The part of a character's record that holds its path. */
#pragma once

#include "world/snapshot/format.h"

void write_agent(const Character *character, Writer *writer);

/* Into a character that has none. */
GaitStatus read_agent(Character *character, const Layouts *layouts, Reader *reader);
