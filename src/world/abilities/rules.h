/* The rules that say which of a character's abilities may be active. */
#pragma once

#include "world/state/world.h"

#define MAX_NESTED_STARTS 24

typedef enum RefusalKind {
    REFUSAL_NONE,
    REFUSAL_ACTIVE,
    REFUSAL_DISABLED,
    REFUSAL_SUSPENDED,
    REFUSAL_DEAD,
    REFUSAL_COOLDOWN,
    REFUSAL_CONDITION, /* detail: which */
    REFUSAL_OUTSIDE,
    REFUSAL_BLOCKED, /* detail: the index of the ability in the way */
    REFUSAL_SCRIPT,  /* its own can_start */
    REFUSAL_CHAIN,   /* starts are nested without end */
} RefusalKind;

typedef struct Refusal {
    RefusalKind kind;
    int detail;
} Refusal;

/* Whether the preconditions that it declares hold. */
Refusal ability_failed_precondition(const Character *character, const Ability *ability);

/* Whether an active ability keeps it from starting. */
Refusal ability_blocker(World *world, Character *character, Ability *ability);

/* What keeps it from starting now, its activation aside. Changes nothing. */
Refusal ability_refusal(World *world, Character *character, Ability *ability);

Refusal ability_start(World *world, Character *character, Ability *ability, Activation cause);

/* False where can_stop refuses, which a forced stop does not ask. */
bool ability_stop(World *world, Character *character, Ability *ability, bool forced);

/* For an active one. With NULL it goes to the phase that follows, and stops after the last. */
void ability_switch_phase(World *world, Character *character, Ability *ability,
                          const Phase *target);

/* After any have been resolved: stops those that may no longer run. */
void abilities_changed(World *world, Character *character);

/* After anything that may have turned a state on or off, or changed what an active one holds. */
void abilities_refresh_effects(World *world, Character *character);

/* Stops all but the highest of the active exclusive abilities, and all that may not outlast a
 * death. Starts see to that, but a change of order or of settings does not. */
void abilities_enforce_priority(World *world, Character *character);

/* Dying stops every ability that does not stay on death. */
void abilities_set_dead(World *world, Character *character, bool dead);

/* Runs a callback if the script has it, else returns `otherwise`. */
static inline bool ability_call(World *world, Character *character, Ability *ability,
                                Callback callback, bool otherwise) {
    if (!instance_has(&ability->instance, callback)) return otherwise;
    return world->hooks->ability(world, character, &ability->instance, callback, NULL);
}
