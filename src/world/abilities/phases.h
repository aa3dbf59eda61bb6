/* What moves an active ability from one phase to another: time, events, and its own callbacks. */
#pragma once

#include "world/state/world.h"

/* Seconds since it entered the phase that it is in. */
double phase_seconds(const World *world, const Character *character, const Ability *ability);

/* Goes to the phase that one of an instance's functions has named. It does nothing for NULL, or for
 * an ability that is not active. */
void phases_follow(World *world, Character *character, Instance *instance, const Phase *named);

/* GAIT_UNKNOWN_NAME, GAIT_REFUSED if it is not active, or GAIT_TOO_LARGE for an endless chain. */
GaitStatus phases_request(World *world, Character *character, Ability *ability, const char *name);

/* Tells an ability with phases of an event: its handler first, and then a phase that waits. */
void phases_tell(World *world, Character *character, Ability *ability, int32_t handler,
                 const Event *event);

/* The first and the last part of a tick, for an active ability with phases. The first ends a phase
 * whose time is up, and finds a phase for an ability that a reload or a restore has left in none.
 */
void phases_advance(World *world, Character *character, Ability *ability);
void phases_update(World *world, Character *character, Ability *ability);
