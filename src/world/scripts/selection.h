/* Switching a character's movement type, or its camera's view. */
#pragma once

#include "world/state/world.h"

/* The instance for a key, which is made if it is new. The character has the selector. */
GaitStatus selection_get_or_create(World *world, Character *character, Kind kind, const char *key,
                                   Instance **out);

/* As that, and assigns the checked values. With no key, `out` is NULL. */
GaitStatus selection_prepare(World *world, Character *character, Kind kind, const char *key,
                             const Value *values, Instance **out);

/* Calls the old one's on_stop, and the new one's on_start. `instance` may be NULL, for none. */
void selection_switch(World *world, Character *character, Kind kind, Instance *instance);

/* Those two, for a movement type. */
GaitStatus selection_choose_movement(World *world, Character *character, const char *key,
                                     const Value *values);

/* Switches to what the archetype names, if that is not what it named before. It has been loaded. */
void selection_apply_archetype(World *world, Character *character, Kind kind);

/* Calls a function of a movement type, a view or the scene, unless it has none or is suspended. */
static inline void instance_call(World *world, Character *character, Instance *instance,
                                 Callback callback, const double *dt) {
    if (instance_has(instance, callback))
        world->hooks->call(world, character, instance,
                           instance_script(instance)->functions[callback], dt);
}
