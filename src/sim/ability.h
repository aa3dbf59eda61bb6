/* A character's abilities, in order of priority, and the rules that say which may be active. */
#pragma once

#include "base/array.h"
#include "base/field.h"
#include "math/vector.h"
#include "sim/hooks.h"
#include "sim/names.h"

typedef struct GaitWorld World;

#define MAX_ABILITIES 64
#define NO_PLACE MAX_ABILITIES
#define MAX_ABILITY_NAMES 4096
#define MAX_NESTED_STARTS 24
#define NEVER (-1e15) /* as a tick */

/* What starts or stops an ability. */
typedef enum Cue {
    CUE_AUTOMATIC,
    CUE_MANUAL,
    CUE_PRESS,
    CUE_HOLD,
    CUE_DOUBLE_PRESS,
    CUE_LONG_PRESS,
    CUE_TAP,
    CUE_AXIS,
    CUE_RELEASE,
    CUE_COUNT
} Cue;

extern const char *const cue_names[CUE_COUNT];

/* Worked out from the scripts, so not part of a snapshot. Many characters may share one. */
typedef struct AbilitySettings {
    Cue start, stop;
    uint32_t when;           /* a mask of conditions, all needed to start */
    uint32_t inside;         /* if not zero: trigger layers, one of which it must be in to start */
    int32_t action;          /* or NO_NAME */
    int32_t index;           /* for the animator; 0 is none */
    int32_t max_input_count; /* how many samples of input it has the character remember */
    bool enabled, concurrent, restarts, stays_on_death;
    bool allow_positional_input, allow_rotational_input, face_look;
    double buffer, double_press_time, long_press_time, tap_time, timeout, cooldown, delay; /* s */
} AbilitySettings;

typedef struct AbilityState {
    bool active;
    bool press_unused; /* the last press of its action has started and stopped nothing yet */
    bool releasable;   /* false from a script's start until its action is held */
    Cue started_by;    /* CUE_MANUAL where a script did */
    int32_t int_data;
    float float_data;
    vec3s gravity; /* the direction that it overrides the character's with, or zero */
    double toggled_at, pressed_at, pressed_before; /* ticks */
    double ready_at; /* the tick since which only its delay has kept it from starting, or NEVER */
} AbilityState;

extern const FieldTable ability_state_fields;

struct Ability {
    Script script;
    /* Borrowed, and never NULL. A callback may replace it, so it is not to be kept across one. */
    const AbilitySettings *settings;
    int32_t settings_ref; /* for the hooks to keep it alive by; 0 for none */
    int name;
    bool suspended;         /* its script has failed */
    uint64_t blocks, stops; /* masks of places in the list */
    AbilityState state;
};

/* The masks have a bit for each place in the list, and follow from the list. */
typedef struct AbilityList {
    Ability *items;
    int count;
    uint16_t watched;    /* the conditions that any of them declares */
    uint16_t conditions; /* of those, the ones that held when `alert` was last brought up to date */
    uint32_t inside;     /* the character's trigger layers, likewise */
    uint16_t recorder;   /* the one place at which input is remembered, or NO_PLACE */
    uint16_t history_length; /* samples */
    uint64_t active;
    uint64_t alert; /* needs a look on the next tick even if no button or condition changes */
    uint64_t exclusive;
    uint64_t facing_look; /* turns the character to its look direction while active */
    uint64_t actions;     /* a mask of the actions that they wait for */
} AbilityList;

static inline uint64_t abilities_listed(const AbilityList *list) {
    return list->count ? UINT64_MAX >> (MAX_ABILITIES - list->count) : 0;
}

typedef enum RefusalKind {
    REFUSAL_NONE,
    REFUSAL_ACTIVE,
    REFUSAL_DISABLED,
    REFUSAL_SUSPENDED,
    REFUSAL_DEAD,
    REFUSAL_COOLDOWN,
    REFUSAL_CONDITION, /* detail: which */
    REFUSAL_OUTSIDE,
    REFUSAL_BLOCKED, /* detail: the place of the ability in the way */
    REFUSAL_SCRIPT,  /* its own can_start */
    REFUSAL_CHAIN,   /* starts are nested without end */
} RefusalKind;

typedef struct Refusal {
    RefusalKind kind;
    int detail;
} Refusal;

static inline bool ability_runs(const Ability *ability) {
    return ability->settings->enabled && !ability->suspended;
}

/* Inactive, and disabled until it is configured. */
Ability ability_named(int name);

/* NULL if it is not listed. */
Ability *ability_find(const Character *character, int name);

/* Takes ownership of `items`, from malloc. Not while any callback of the character is running. */
void abilities_replace(Character *character, Ability *items, int count);

/* After a change to its settings or script. Stops it if it may no longer run. */
void ability_changed(World *world, Character *character, Ability *ability);

/* Whether the preconditions that it declares hold. */
Refusal ability_unmet(const Character *character, const Ability *ability);

/* Whether an active ability keeps it from starting. */
Refusal ability_blocker(World *world, Character *character, const Ability *ability);

/* What keeps it from starting now, its cue aside. Changes nothing. */
Refusal ability_refusal(World *world, Character *character, const Ability *ability);

Refusal ability_start(World *world, Character *character, Ability *ability, Cue cause);

/* False where can_stop refuses, which a forced stop does not ask. */
bool ability_stop(World *world, Character *character, Ability *ability, bool forced);

/* Stops all but the highest of the active exclusive abilities, and all that may not outlast a
 * death. Starts see to that, but a change of order or of settings does not. */
void abilities_enforce_priority(World *world, Character *character);

/* Dying stops every ability that does not stay on death. */
void abilities_set_dead(World *world, Character *character, bool dead);

/* Runs a callback if the script has it, else gives `otherwise`. */
bool ability_call(World *world, Character *character, const Ability *ability,
                  AbilityCallback callback, bool otherwise);

/* One tick of the list: each in turn may stop, start and update. */
void abilities_tick(World *world, Character *character);

/* The highest active one that has an index, or NULL. */
const Ability *abilities_animated(const Character *character);
