/* What follows from which abilities are active and which states are wanted. A state is a named set
 * of values, turned on by a script, an active ability or a trigger. Nothing here calls a script. */
#pragma once

#include "world/state/world.h"

/* Computes which states are in effect. Returns whether that has changed. */
bool states_refresh(const World *world, Character *character);

/* The place of a state in the character's archetype. */
GaitStatus state_index(World *world, const Character *character, const char *name, size_t *index);

/* Resolves every instance, and all that follows from them but the animator's parameters. */
void character_resolve(World *world, Character *character);

/* After a start, a stop, or a change to an active ability. Returns whether the abilities were
 * resolved again. */
bool effects_refresh(World *world, Character *character);

/* Notes which of the animator's parameters the active abilities hold. If it `writes` them, one that
 * is no longer held goes back to 0. */
void effects_set_animator_parameters(World *world, Character *character, bool writes);
