/* One use of a script, by a character or as a world's scene. */
#pragma once

#include "world/definitions/script.h"

/* The table that its callbacks get, which holds its declared state. The scripting side makes it
 * when it is first needed, and until then the state is as declared. */
typedef struct Self {
    int32_t reference;    /* 0 for none */
    const void *identity; /* its address */
    const Preset *shown;  /* whose values it shows; NULL if it has some of its own */
} Self;

typedef struct Instance {
    const Preset *preset;
    /* The preset's, or else `own`. A callback may change which, so it is not to be kept across one.
     */
    const Settings *settings;
    uint32_t callbacks; /* its script's, or none while it is suspended */
    bool suspended;     /* follows from `changes`, and from its script's having run away */
    Self self;
    Settings *own;
    /* All that is saved of it besides its declared state; nil for nothing:
     * { assigned = values, overrides = { own = values, motor = values },
     *   timers = { [name] = { due, period } }, suspended = the version that failed,
     *   phase = { name, since = a tick, clip = what it plays, leaving = true in its on_stop } } */
    Value changes;
} Instance;

static inline Instance instance_of(const Preset *preset) {
    return (Instance){.preset = preset, .settings = &preset->settings};
}

static inline const Script *instance_script(const Instance *instance) {
    return instance->preset->script;
}

static inline bool instance_has(const Instance *instance, Callback callback) {
    return instance->callbacks >> callback & 1;
}

/* The one that it is in; NULL if none, or if its script no longer has that. */
const Phase *instance_phase(const Instance *instance);

/* Whether the one can take the other's place, as a later version of it. */
static inline bool presets_match(const Preset *a, const Preset *b) {
    return a == b || (a->script->kind == b->script->kind && strcmp(a->name, b->name) == 0 &&
                      strcmp(a->script->key, b->script->key) == 0);
}

void instance_free(Instance *instance);

typedef struct Mode {
    Instance instance;
    struct Mode *next;
} Mode;

/* Movement types, or views: one is in use, and each of the others keeps its instance. */
typedef struct Selector {
    Instance *current; /* NULL for none */
    Instance
        *planned; /* the one that its archetype named; a choice in play holds until that changes */
    Mode *first;  /* in order of key */
} Selector;

#define FOR_EACH_MODE(choice, selector)                                                            \
    for (Mode * (choice) = (selector)->first; choice; (choice) = (choice)->next)

/* NULL if there is none. */
Instance *selector_find(const Selector *selector, const char *key);

/* For a script that it does not have. NULL when memory runs out. */
Instance *selector_add(Selector *selector, const Preset *preset);

void selector_free(Selector *selector);
