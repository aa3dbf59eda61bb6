#include "world/state/ability.h"

static const Field state_fields[] = {
    FIELD(AbilityState, active, FIELD_BOOL),
    FIELD(AbilityState, press_unused, FIELD_BOOL),
    FIELD(AbilityState, releasable, FIELD_BOOL),
    FIELD(AbilityState, started_by, FIELD_INT, .max = ACTIVATION_AXIS),
    FIELD(AbilityState, int_data, FIELD_INT),
    FIELD(AbilityState, float_data, FIELD_FLOAT),
    FIELD(AbilityState, gravity, FIELD_VEC, .min = -1.001, .max = 1.001),
    FIELD(AbilityState, ready_at, FIELD_DOUBLE),
    FIELD(AbilityState, toggled_at, FIELD_DOUBLE),
    FIELD(AbilityState, pressed_at, FIELD_DOUBLE),
    FIELD(AbilityState, pressed_before, FIELD_DOUBLE),
};
const FieldTable ability_state_fields = FIELD_TABLE(state_fields);

const AbilityState unused_ability = {
    .toggled_at = NEVER, .pressed_at = NEVER, .pressed_before = NEVER, .ready_at = NEVER};

bool abilities_init(AbilityList *list, const Archetype *archetype) {
    size_t count = archetype->abilities.count;
    *list = (AbilityList){.items = count ? memory_alloc(count * sizeof(Ability)) : NULL};
    for (; list->items && (size_t)list->count < count; list->count++)
        list->items[list->count] = (Ability){instance_of(archetype->abilities.items[list->count]),
                                             .state = unused_ability};
    return (size_t)list->count == count;
}

void abilities_free(AbilityList *list) {
    for (int i = 0; i < list->count; i++) instance_free(&list->items[i].instance);
    memory_free(list->items);
}

static uint64_t mask_of_names(const AbilityList *list, const Names *known, const Value *names) {
    uint64_t indices = 0;
    FOR_EACH_ITEM(name, names) {
        const Ability *ability = abilities_find(list, names_find(known, value_text(name)));
        if (ability) indices |= bit_of((int)(ability - list->items));
    }
    return indices;
}

void abilities_derive_masks(AbilityList *list, const Names *names) {
    list->active = list->facing_look = list->actions = list->exclusive = 0;
    list->history_owner = NO_ABILITY;
    list->watched_conditions = 0;
    list->pending = abilities_listed(list);
    for (int i = 0; i < list->count; i++) {
        Ability *ability = &list->items[i];
        const AbilitySettings *settings = ability_settings(ability);
        ability->blocks =
            settings->has_conflicts ? mask_of_names(list, names, &settings->blocks) : 0;
        ability->stops = settings->has_conflicts ? mask_of_names(list, names, &settings->stops) : 0;
        list->watched_conditions |= settings->when;
        if (ability->state.active) list->active |= bit_of(i);
        if (!settings->concurrent) list->exclusive |= bit_of(i);
        if (settings->face_look) list->facing_look |= bit_of(i);
        if (settings->action != NO_NAME) list->actions |= bit_of(settings->action);
        if (list->history_owner != NO_ABILITY || !settings->max_input_count ||
            !ability_runs(ability))
            continue;
        list->history_owner = (uint16_t)i;
        list->history_length = (uint16_t)settings->max_input_count;
    }
}

Ability *abilities_find(const AbilityList *list, int name) {
    for (int i = 0; i < list->count; i++)
        if (list->items[i].instance.preset->ability == name) return &list->items[i];
    return NULL;
}

Ability *abilities_match(const AbilityList *list, const Preset *preset, int index) {
    if (index < list->count && list->items[index].instance.preset == preset)
        return &list->items[index];
    Ability *same_name = abilities_find(list, preset->ability);
    return same_name && presets_match(same_name->instance.preset, preset) ? same_name : NULL;
}

const Ability *abilities_animated(const AbilityList *list) {
    for (uint64_t rest = list->active; rest; rest &= rest - 1) {
        const Ability *ability = &list->items[__builtin_ctzll(rest)];
        if (ability_settings(ability)->index != 0) return ability;
    }
    return NULL;
}
