/* All that a world is to hold, read and checked, and with its scripts loaded. Until it is committed
 * the world has not changed, so a bad snapshot is refused whole. */
#pragma once

#include "world/snapshot/body_record.h"
#include "world/snapshot/character_record.h"

typedef struct Staging {
    WorldState state;
    Value scene_changes;
    Reader scene_state;
    ARRAY(BodyId) body_ids;   /* all of them, in order */
    ARRAY(StagedBody) bodies; /* those that differ from the world's */
    ARRAY(StagedCharacter) characters;
    Value migrated; /* what the states lie in, for a snapshot of an earlier format */
} Staging;

/* Notes the next body. With no `staged`, the world has it as it is to be. It takes ownership of the
 * attributes.
 */
GaitStatus staging_add_body(Staging *staging, BodyId id, StagedBody *staged);

/* Adds the next character, new and as its archetype has it. It takes ownership of `attributes`. */
GaitStatus staging_add_character(World *world, Staging *staging, CharacterId id,
                                 Archetype *archetype, Value attributes, StagedCharacter **out);

/* It calls no script, and sends no event. */
void staging_commit(World *world, Staging *staging);
void staging_free(Staging *staging);

/* Returns a character of the world all that a staged one has, and frees that. Its handle stays. */
void character_take_over(World *world, Character *live, Character *staged);

/* Once every object is in place: computes all that follows, and gives scripts their state. */
void character_resume(World *world, Character *character, Reader state);

/* It takes ownership of `changes`. */
void scene_resume(World *world, Value changes, Reader state);
