/* Leaving one phase of an ability and entering another. An ability's phase is kept by name among
 * its instance's changes, so it outlasts a reload that reorders the phases. */
#pragma once

#include "world/state/world.h"

/* Runs one of its functions, unless that is 0. Returns the phase that the function names, or NULL.
 */
const Phase *phase_call(World *world, Character *character, Ability *ability, int32_t function,
                        const double *dt);

/* When it entered the phase that it is in; see character_now. */
double phase_began_at(const Ability *ability);

/* Seconds; infinite where it has no limit. */
double phase_duration(const Character *character, const Ability *ability, const Phase *phase);

/* What its phase plays, or an earlier one does; or NULL. */
const char *phase_clip(const Ability *ability);

/* Puts it in a phase, without calling its on_start. A clip that cannot be played suspends it. */
void phase_enter(World *world, Character *character, Ability *ability, const Phase *phase);

/* Leaves its phase for `target`; or with NULL, for the one that follows. It goes on through those
 * that take no time. Returns false if the last has ended, and the ability is to stop. */
bool phase_switch(World *world, Character *character, Ability *ability, const Phase *target);

/* For an ability that stops. Returns the phase's on_stop, which is still to be run, or 0. */
int32_t phase_abandon(World *world, Character *character, Ability *ability);
