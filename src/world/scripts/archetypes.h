/* The world's archetypes, one for each description that is in use or lately was. */
#pragma once

#include "world/state/world.h"

/* The archetype for a character of that description and name, which may be NULL. With no users, it
 * lasts until the outermost call into the world ends. */
GaitStatus archetype_for(World *world, const Value *description, const char *name, Archetype **out);

/* The same, for a description as a snapshot has it. */
GaitStatus archetype_for_encoded(World *world, Reader description, const char *name,
                                 Archetype **out);

/* Loads the movement type or view, if the archetype has not been asked for it before. */
GaitStatus archetype_load_mode(World *world, Archetype *archetype, Kind kind, const char *key,
                               const Preset **out);

/* Once the scripts, the mods or the tuning have changed: no archetype made so far is given out
 * again. */
void archetypes_invalidate(World *world);

/* Drops those that no one uses, now and then. */
void archetypes_collect(World *world);
static inline bool archetypes_need_collection(const World *world) {
    return world->archetypes.count > world->archetypes_before_collection;
}
