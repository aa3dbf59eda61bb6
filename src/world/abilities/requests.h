/* Starting, stopping and explaining an ability, as a script or a host asks for that. Each leaves
 * its answer in the world's `error`. */
#pragma once

#include "world/state/world.h"

/* GAIT_UNKNOWN_NAME if the character does not list it. */
GaitStatus ability_named(World *world, const Character *character, const char *name, Ability **out);

/* GAIT_REFUSED, with the reason. GAIT_TOO_LARGE: starts are nested without end. */
GaitStatus ability_request_start(World *world, Character *character, Ability *ability);
GaitStatus ability_request_stop(World *world, Character *character, Ability *ability, bool forced);

/* A sentence that says what keeps it from starting, or what started it. */
void ability_explain(World *world, Character *character, Ability *ability);
