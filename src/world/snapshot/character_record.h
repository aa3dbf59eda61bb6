/* One character as stored data: all but who it is, and its description. */
#pragma once

#include "world/snapshot/format.h"

/* One that has been read and checked, and is in no world yet. */
typedef struct StagedCharacter {
    Character *character;
    Reader state; /* its scripts' declared state; empty where that is as declared */
} StagedCharacter;

/* With `lenient`, declared state that is not plain data is left out. */
GaitStatus write_character(World *world, Character *character, bool lenient, Writer *writer);

/* Into a new character. It may load scripts, but changes nothing in the world. */
GaitStatus read_character(World *world, StagedCharacter *staged, const Layouts *layouts,
                          Reader *reader);

/* A section that holds declared state. `character` is NULL for the scene's. */
GaitStatus write_state(World *world, Character *character, bool lenient, Writer *writer);
Reader read_state(const World *world, Reader *reader);
bool state_is_valid(const World *world, Reader state);

/* Adds a movement type or a view to a new character, which has that selector. */
GaitStatus stage_mode(World *world, Character *character, Kind kind, const char *key,
                      Instance **out);

/* Takes over what was saved of an instance. A script that has been mended since is no longer
 * suspended. */
void instance_take_changes(Instance *instance, Value changes);

/* Once all of it has been read: computes what follows in its motor, and says whether it is whole.
 */
bool character_is_valid(Character *character);
