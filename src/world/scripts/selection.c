#include "world/scripts/selection.h"

#include "world/parameters/layers.h"
#include "world/scripts/archetypes.h"
#include "world/scripts/assignment.h"

GaitStatus selection_get_or_create(World *world, Character *character, Kind kind, const char *key,
                                   Instance **out) {
    Selector *selector = character_selector(character, kind);
    const Preset *preset;
    *out = selector_find(selector, key);
    if (*out) return GAIT_OK;
    GaitStatus status = archetype_load_mode(world, character->archetype, kind, key, &preset);
    if (status) return status;
    *out = selector_add(selector, preset);
    if (*out) instance_resolve(world, character, *out);
    return *out ? GAIT_OK : GAIT_NO_MEMORY;
}

GaitStatus selection_prepare(World *world, Character *character, Kind kind, const char *key,
                             const Value *values, Instance **out) {
    *out = NULL;
    GaitStatus status = key ? selection_get_or_create(world, character, kind, key, out) : GAIT_OK;
    FOR_EACH_ENTRY(entry, key ? values : &NIL)
    if (!status)
        status = instance_assign(world, character, *out, value_text(&entry->key), &entry->value);
    return status;
}

void selection_switch(World *world, Character *character, Kind kind, Instance *instance) {
    Selector *selector = character_selector(character, kind);
    Instance *previous = selector->current;
    if (instance == previous) return;
    selector->current = instance;
    if (previous) value_put(&previous->changes, PATH("timers"), &NIL);
    instance_resolve(world, character, instance ? instance : previous);
    character_listen(character);
    if (previous) instance_call(world, character, previous, CALLBACK_ON_STOP, NULL);
    if (instance && selector->current == instance)
        instance_call(world, character, instance, CALLBACK_ON_START, NULL);
}

GaitStatus selection_choose_movement(World *world, Character *character, const char *key,
                                     const Value *values) {
    Instance *instance;
    GaitStatus status = selection_prepare(world, character, KIND_MOVEMENT, key, values, &instance);
    if (!status) selection_switch(world, character, KIND_MOVEMENT, instance);
    return status;
}

void selection_apply_archetype(World *world, Character *character, Kind kind) {
    Selector *selector = character_selector(character, kind);
    const char *key = value_text(value_get(&character->archetype->parts, kind_names[kind]));
    Instance *planned = NULL;
    if (!selector ||
        (key && !world_defer_failure(
                    world, selection_get_or_create(world, character, kind, key, &planned))))
        return;
    if (planned == selector->planned) return;
    selector->planned = planned;
    selection_switch(world, character, kind, planned);
}
