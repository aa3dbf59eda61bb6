/* All of a character that its links depend on. Where it is and what it is doing are left out. */
#pragma once

#include "world/state/world.h"

/* Whether it has an ability that can cross links. */
bool character_can_cross_links(const Character *character);

/* Gives an owned table, and a hash of it: { spec, name, gravity, tick_rate, movement, states }, and
 * what has been assigned in { motor, movement_values, abilities = { [name] = values } }. */
GaitStatus link_description(const World *world, Character *character, Value *out, uint64_t *hash);
