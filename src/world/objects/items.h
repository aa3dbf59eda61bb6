/* What a character carries, and which item of each slot it has equipped. */
#pragma once

#include "world/state/world.h"

#define MAX_ITEM_SLOTS 64

/* A list of { name, slot, ... }. */
Value character_items(const Character *character);

/* The one last chosen, as long as it is still in that slot; otherwise the slot's first, or nil. */
const Value *character_item(const Character *character, int64_t slot);

GaitStatus character_equip(World *world, Character *character, const char *name);
