/* A character's life: spawning it, bringing it into line with an archetype, and removing it. */
#pragma once

#include "world/state/world.h"

typedef struct Placement {
    Point position;
    double yaw;
    vec3s up, gravity_direction;  /* whichever is zero starts opposite the other */
    const char *name, *setup_key; /* or NULL */
} Placement;

GaitStatus character_spawn(World *world, const Value *description, const Placement *placement,
                           Character **out);

/* Loads all that the character will need under an archetype, so that it can then follow that. */
GaitStatus character_prepare(World *world, Character *character, Archetype *archetype);

/* Abilities that the archetype does not list are stopped, and those that stay keep their state.
 * Unless it lists the same ones, none of the character's callbacks may be running. */
void character_apply_archetype(World *world, Character *character, Archetype *archetype);

bool character_keeps_abilities(const Character *character, const Archetype *archetype);

/* After archetypes_invalidate: loads a new archetype for every character, and changes none of them.
 */
GaitStatus world_prepare_archetypes(World *world);
/* Returns every character a new archetype, or else none. */
GaitStatus world_rebuild_archetypes(World *world);

/* Stops its abilities, and removes it. Not while a phase is going through the characters. */
void character_remove(World *world, Character *character);

/* The same, calling no script. Its memory lasts until world_crowd. */
void character_discard(World *world, Character *character);

/* Releases a camera's scripts and handle, which is then for camera_destroy. */
void camera_release_scripts(World *world, Character *character);
