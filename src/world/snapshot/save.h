/* A world's changing state, or one character's, as bytes. Not while a callback is running. */
#pragma once

#include "world/state/world.h"

/* What a character's record is preceded by in a world's snapshot, after its id and generations. */
extern const char *const identity_attributes[3];

/* Each writes into an empty writer. With `lenient`, state that is not plain data is left out. */
GaitStatus snapshot_world(World *world, bool lenient, Writer *writer);
GaitStatus snapshot_character(World *world, Character *character, bool lenient, Writer *writer);

/* A world's snapshot in two parts, for whoever keeps many. The clean part is the bodies that had
 * not changed when the other part was last taken, and is the same for as long as
 * `clean_bodies_hash` is. Joining them gives the bytes that snapshot_world would have. */
GaitStatus snapshot_dirty_part(World *world, Writer *writer);
GaitStatus snapshot_clean_part(const World *world, Writer *writer);
GaitStatus snapshot_join(Reader changing, Reader fixed, Writer *writer);

/* The scene's instance, as a world's snapshot has it. */
GaitStatus write_scene(World *world, bool lenient, Writer *writer);

/* A hash of all that a snapshot holds, but for where meshes came from; and of which abilities
 * each character lists. */
GaitStatus world_hash(World *world, uint64_t *out);

/* A far quicker hash, of only how characters and moving bodies are moving, which abilities are
 * active and how many random numbers have been drawn. */
uint64_t world_checksum(World *world);
