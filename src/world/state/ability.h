/* A character's abilities, in order of priority. */
#pragma once

#include "world/definitions/archetype.h"
#include "world/state/instance.h"

#define NO_ABILITY MAX_ABILITIES
#define NEVER (-1e15) /* as a tick */

/* Of what an ability tells the animator, either side of zero. */
#define MAX_INT_DATA 1e6
#define MAX_FLOAT_DATA 1e9

typedef struct AbilityState {
    bool active;
    bool press_unused;     /* the last press of its action has started and stopped nothing yet */
    bool releasable;       /* false from a script's start until its action is held */
    Activation started_by; /* ACTIVATION_MANUAL where a script did */
    int32_t int_data;
    float float_data;
    vec3s gravity; /* the direction that it overrides the character's with, or zero */
    double toggled_at, pressed_at, pressed_before; /* see character_now */
    double ready_at; /* the tick since which only its delay has kept it from starting, or NEVER */
} AbilityState;

extern const FieldTable ability_state_fields;
extern const AbilityState unused_ability;

typedef struct Ability {
    Instance instance;
    AbilityState state;
    bool leaving;           /* it is being stopped, to be taken out of the list */
    uint64_t blocks, stops; /* masks of indices in the list */
} Ability;

static inline const AbilitySettings *ability_settings(const Ability *ability) {
    return &ability->instance.settings->ability;
}

static inline const char *ability_name(const Ability *ability) {
    return ability->instance.preset->name;
}

/* NULL unless it is active, and in one. */
static inline const Phase *ability_phase(const Ability *ability) {
    return ability->state.active && ability_settings(ability)->has_phases
               ? instance_phase(&ability->instance)
               : NULL;
}

static inline bool ability_runs(const Ability *ability) {
    return ability_settings(ability)->enabled && !ability->instance.suspended && !ability->leaving;
}

/* The masks have a bit for each index in the list, and follow from the list. */
typedef struct AbilityList {
    Ability *items;
    int count;
    uint16_t watched_conditions; /* the conditions that any of them declares */
    uint16_t
        conditions;  /* of those, the ones that held when `pending` was last brought up to date */
    uint32_t inside; /* the character's trigger layers, likewise */
    uint16_t
        history_owner; /* the index of the ability that records the input history, or NO_ABILITY */
    uint16_t history_length; /* samples */
    uint64_t active;
    uint64_t pending; /* needs a visit on the next tick even if no button or condition changes */
    uint64_t exclusive;
    uint64_t facing_look; /* turns the character to its look direction while active */
    uint64_t actions;     /* a mask of the actions that they wait for */
} AbilityList;

static inline uint64_t abilities_listed(const AbilityList *list) {
    return list->count ? UINT64_MAX >> (MAX_ABILITIES - list->count) : 0;
}

/* One for each of the archetype's, all unused. False when memory runs out. */
bool abilities_init(AbilityList *list, const Archetype *archetype);
void abilities_free(AbilityList *list);

/* After a change to the list, or to the settings of one. `names` are the world's abilities. */
void abilities_derive_masks(AbilityList *list, const Names *names);

/* By the index of its name. NULL if it is not listed. */
Ability *abilities_find(const AbilityList *list, int name);

/* The one that can replace a preset, which is likely to be at `index`. NULL if none. */
Ability *abilities_match(const AbilityList *list, const Preset *preset, int index);

/* The highest active one that has an index, or NULL. */
const Ability *abilities_animated(const AbilityList *list);
