/* The part of a snapshot that holds the characters. */
#pragma once

#include "sim/archive.h"
#include "sim/world.h"

void write_characters(World *world, Writer *writer);

/* Into a world that has none. On failure it may be left with some. */
GaitStatus read_characters(World *world, Reader *reader);
