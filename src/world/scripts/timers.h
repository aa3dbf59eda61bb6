/* A timer names one of its script's `timers`, so snapshots and reloads keep it. It runs on its
 * character's clock; the scene's, whose `character` is NULL, run on the world's. */
#pragma once

#include "world/state/world.h"

/* It fires after so many seconds, and at most once a tick. Setting it again starts it again, unless
 * it `repeats` and already has that period. */
GaitStatus timer_set(World *world, Character *character, Instance *instance, const char *name,
                     double seconds, bool repeats);
GaitStatus timer_cancel(World *world, Instance *instance, const char *name);

/* After its instances have been given timers by other means. */
void timers_restored(World *world, Character *character);

/* Fires those that are due: the scene's, then each character's, script by script and by name. */
void timers_run(World *world);
