#include "world/state/instance.h"

void instance_free(Instance *instance) {
    memory_free(instance->own);
    value_free(&instance->changes);
}

const Phase *instance_phase(const Instance *instance) {
    Phases phases = instance_script(instance)->phases;
    if (!phases.count) return NULL;
    return phases_find(phases,
                       value_text(value_get(value_get(&instance->changes, "phase"), "name")));
}

static const char *key_of(const Mode *choice) { return instance_script(&choice->instance)->key; }

Instance *selector_find(const Selector *selector, const char *key) {
    FOR_EACH_MODE(choice, selector)
    if (strcmp(key_of(choice), key) == 0) return &choice->instance;
    return NULL;
}

Instance *selector_add(Selector *selector, const Preset *preset) {
    Mode *added = memory_alloc(sizeof *added), **place = &selector->first;
    if (!added) return NULL;
    while (*place && strcmp(key_of(*place), preset->script->key) < 0) place = &(*place)->next;
    *added = (Mode){instance_of(preset), *place};
    *place = added;
    return &added->instance;
}

void selector_free(Selector *selector) {
    for (Mode *choice; (choice = selector->first);) {
        selector->first = choice->next;
        instance_free(&choice->instance);
        memory_free(choice);
    }
}
