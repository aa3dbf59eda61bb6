/* Finds the oldest body or character of a name. For each name, the world's map points to a block
 * with their ids. */
#pragma once

#include "world/state/world.h"

/* `object` is its handle, and `name` may be NULL. It leaves while it is still in the world. */
void name_lookup_add(World *world, Value object, const char *name);
void name_lookup_remove(World *world, Value object, const char *name);

/* The id of a character, or of a body; 0 if there is none. */
uint32_t name_lookup_oldest(const World *world, GaitType type, const char *name);

/* The character of that name, or else the body, or else nil. */
Value world_find_named(const World *world, const char *name);
