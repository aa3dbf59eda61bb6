/* The part of a character's record that holds its targets. */
#pragma once

#include "world/snapshot/format.h"

void write_targets(const Character *character, Writer *writer);

/* Reads nothing from a snapshot of a release that had no targets. */
void read_targets(World *world, Character *character, const Layouts *layouts, Reader *reader);
