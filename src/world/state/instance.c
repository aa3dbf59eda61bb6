#include "world/state/instance.h"

void instance_free(Instance *instance) {
    memory_free(instance->own);
    value_free(&instance->changes);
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
