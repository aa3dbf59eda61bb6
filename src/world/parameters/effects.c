#include "world/parameters/effects.h"

#include "world/characters/animator_parameters.h"
#include "world/parameters/layers.h"

/* The number of states, where there is none of that name. */
static size_t index_of(GaitTable states, const char *name) {
    size_t index = name ? 0 : states.length;
    while (index < states.length && !value_is_text(value_get(&states.items[index], "name"), name))
        index++;
    return index;
}

bool states_refresh(const World *world, Character *character) {
    GaitTable states = value_table(character->archetype->states);
    if (!states.length) return false;
    bool wanted[MAX_STATES + 1];
    memset(wanted, 0, states.length);
    FOR_EACH_ENTRY(entry, character_attribute(character, "states"))
    wanted[index_of(states, value_text(&entry->key))] = true;
    for (uint64_t rest = character->abilities.active; rest; rest &= rest - 1) {
        const Ability *ability = &character->abilities.items[__builtin_ctzll(rest)];
        wanted[index_of(states, value_text(&ability_settings(ability)->sets_state))] = true;
    }
    for (size_t i = 0; character->overlaps && i < character->overlaps->inside.count; i++) {
        const BodyInfo *body = world_find_body(world, character->overlaps->inside.items[i]);
        if (body)
            wanted[index_of(states, value_text(value_get(&body->attributes, "state")))] = true;
    }
    /* Of two that block each other, the earlier holds. */
    for (size_t i = 0; i < states.length; i++)
        FOR_EACH_ITEM(name, wanted[i] ? value_get(&states.items[i], "blocks") : &NIL)
    wanted[index_of(states, value_text(name))] = false;
    bool changed = memcmp(wanted, character->scripted.states, states.length) != 0;
    memcpy(character->scripted.states, wanted, states.length);
    return changed;
}

GaitStatus state_index(World *world, const Character *character, const char *name, size_t *index) {
    GaitTable states = value_table(character->archetype->states);
    *index = index_of(states, name);
    if (*index < states.length) return GAIT_OK;
    Suggestion suggestion = {.word = name};
    FOR_EACH_ITEM(state, character->archetype->states)
    suggestion_consider(&suggestion, value_text(value_get(state, "name")));
    return world_fail_unknown(world, "state", &suggestion);
}

static void resolve_scripts(World *world, Character *character) {
    FOR_EACH_INSTANCE(instance, character)
    if (instance != &character->scripted.motor) instance_resolve(world, character, instance);
    abilities_derive_masks(&character->abilities, &world->names.abilities);
}

void character_resolve(World *world, Character *character) {
    resolve_scripts(world, character);
    if (states_refresh(world, character)) resolve_scripts(world, character);
    instance_resolve(world, character, &character->scripted.motor);
    character_listen(character);
}

bool effects_refresh(World *world, Character *character) {
    bool changed = states_refresh(world, character);
    if (changed) resolve_scripts(world, character);
    instance_resolve(world, character, &character->scripted.motor);
    effects_set_animator_parameters(world, character, true);
    return changed;
}

/* Returns `held`, with those of the values that were not held yet. */
static uint64_t hold(World *world, Character *character, const Value *values, uint64_t held,
                     bool writes) {
    FOR_EACH_ENTRY(entry, values) {
        int index = value_text(&entry->key)
                        ? names_add(&world->names.parameters, entry->key.string.text)
                        : NO_NAME;
        if (index < FIRST_STORED_PARAMETER || held & bit_of(index)) continue;
        held |= bit_of(index);
        /* Only a forged snapshot can give one that is out of range, which is skipped. */
        if (writes &&
            parameter_store(character, index, gait_value_number(entry->value)) == GAIT_NO_MEMORY)
            world_defer_failure(world, GAIT_NO_MEMORY);
    }
    return held;
}

void effects_set_animator_parameters(World *world, Character *character, bool writes) {
    uint64_t held = 0;
    for (uint64_t rest = character->abilities.active; rest; rest &= rest - 1) {
        const Ability *ability = &character->abilities.items[__builtin_ctzll(rest)];
        const Phase *phase = ability_phase(ability);
        if (phase) held = hold(world, character, phase->animator, held, writes);
        held = hold(world, character, &ability_settings(ability)->animator, held, writes);
    }
    for (uint64_t rest = writes ? character->scripted.held_parameters & ~held : 0; rest;
         rest &= rest - 1)
        parameter_store(character, __builtin_ctzll(rest), 0);
    character->scripted.held_parameters = held;
}
