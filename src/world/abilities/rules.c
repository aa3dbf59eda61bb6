#include "world/abilities/rules.h"

#include "world/abilities/conditions.h"
#include "world/abilities/gravity.h"
#include "world/abilities/phase_switch.h"
#include "world/parameters/effects.h"
#include "world/parameters/layers.h"
#include "world/state/events.h"

static const Refusal ALLOWED = {REFUSAL_NONE, 0};

static int index_of(const Character *character, const Ability *ability) {
    return (int)(ability - character->abilities.items);
}

void abilities_changed(World *world, Character *character) {
    abilities_derive_masks(&character->abilities, &world->names.abilities);
    for (int index = 0; index < character->abilities.count; index++) {
        Ability *ability = &character->abilities.items[index];
        if (ability_runs(ability)) continue;
        ability->state.ready_at = NEVER;
        ability_stop(world, character, ability, true);
    }
}

void abilities_refresh_effects(World *world, Character *character) {
    if (effects_refresh(world, character)) abilities_changed(world, character);
}

/* Whether `ability` blocks, or stops, `other`: by priority or by a rule of its own. */
static bool has_priority_over(World *world, Character *character, Ability *ability,
                              const Ability *other, Callback rule) {
    if (ability == other) return false;
    if (ability < other && !ability_settings(ability)->concurrent &&
        !ability_settings(other)->concurrent)
        return true;
    uint64_t named = rule == CALLBACK_BLOCKS ? ability->blocks : ability->stops;
    if (named & bit_of(index_of(character, other))) return true;
    return instance_has(&ability->instance, rule) &&
           world->hooks->ability(world, character, &ability->instance, rule, ability_name(other));
}

Refusal ability_failed_precondition(const Character *character, const Ability *ability) {
    const AbilitySettings *settings = ability_settings(ability);
    uint32_t unmet =
        settings->when ? settings->when & ~conditions_of(character, settings->when) : 0;
    if (unmet) return (Refusal){REFUSAL_CONDITION, __builtin_ctz(unmet)};
    if (settings->inside && !(settings->inside & character->inside_layers))
        return (Refusal){REFUSAL_OUTSIDE, 0};
    return ALLOWED;
}

static RefusalKind unavailable(const World *world, const Character *character,
                               const Ability *ability) {
    const AbilitySettings *settings = ability_settings(ability);
    if (ability->instance.suspended) return REFUSAL_SUSPENDED;
    if (!ability_runs(ability)) return REFUSAL_DISABLED;
    if (ability->state.active) return settings->restarts ? REFUSAL_NONE : REFUSAL_ACTIVE;
    if (character->dead && !settings->stays_on_death) return REFUSAL_DEAD;
    if (!time_reached(world, character, ability->state.toggled_at, settings->cooldown))
        return REFUSAL_COOLDOWN;
    return REFUSAL_NONE;
}

Refusal ability_blocker(World *world, Character *character, Ability *ability) {
    for (uint64_t rest = character->abilities.active; rest; rest &= rest - 1) {
        int index = __builtin_ctzll(rest);
        if (has_priority_over(world, character, &character->abilities.items[index], ability,
                              CALLBACK_BLOCKS))
            return (Refusal){REFUSAL_BLOCKED, index};
    }
    return ALLOWED;
}

Refusal ability_refusal(World *world, Character *character, Ability *ability) {
    Refusal refusal = {unavailable(world, character, ability), 0};
    if (!refusal.kind) refusal = ability_blocker(world, character, ability);
    if (!refusal.kind) refusal = ability_failed_precondition(character, ability);
    if (!refusal.kind && !ability_call(world, character, ability, CALLBACK_CAN_START, true))
        refusal.kind = REFUSAL_SCRIPT;
    return refusal;
}

/* What it has overridden ends here, and what it declares begins or ends. */
static void toggle_effects(World *world, Character *character, Ability *ability) {
    Instance *instance = &ability->instance;
    const Value *overrides = value_get(&instance->changes, "overrides");
    bool had_own = !value_is_nil(value_get(overrides, "own"));
    if (value_is_nil(overrides) && !ability_settings(ability)->has_effects) return;
    value_put(&instance->changes, PATH("overrides"), &NIL);
    if (had_own) instance_resolve(world, character, instance);
    if (effects_refresh(world, character) || had_own) abilities_changed(world, character);
}

void ability_switch_phase(World *world, Character *character, Ability *ability,
                          const Phase *target) {
    if (phase_switch(world, character, ability, target))
        abilities_changed(world, character);
    else
        ability_stop(world, character, ability, true);
}

/* Its on_start may name the phase to begin with. */
static void begin_phases(World *world, Character *character, Ability *ability) {
    const Script *script = instance_script(&ability->instance);
    const Phase *named =
        phase_call(world, character, ability, script->functions[CALLBACK_ON_START], NULL);
    if (ability->state.active && (named || !instance_phase(&ability->instance)))
        ability_switch_phase(world, character, ability, named ? named : script->phases.items);
}

static void end_phases(World *world, Character *character, Ability *ability) {
    int32_t on_stop = phase_abandon(world, character, ability);
    abilities_changed(world, character);
    phase_call(world, character, ability, on_stop, NULL);
}

static void toggle(World *world, Character *character, Ability *ability, bool active) {
    ability->state.active = active;
    ability->state.toggled_at = character_now(character);
    ability->state.int_data = 0;
    ability->state.float_data = 0;
    ability->state.ready_at = NEVER;
    character->abilities.active ^= bit_of(index_of(character, ability));
    gravity_override(character, ability, glms_vec3_zero());
    const char *name = names_text(&world->names.abilities, ability->instance.preset->ability);
    event_send(world, character, EVENT_ABILITY_ACTIVE, gait_string(name), gait_boolean(active));
    toggle_effects(world, character, ability);
    /* It may have a phase to leave even if a reload has left its script with none. */
    if (!active && !value_is_nil(value_get(&ability->instance.changes, "phase")))
        end_phases(world, character, ability);
    if (active && ability_settings(ability)->has_phases)
        begin_phases(world, character, ability);
    else
        ability_call(world, character, ability, active ? CALLBACK_ON_START : CALLBACK_ON_STOP,
                     true);
}

/* The callbacks that have run since it was allowed to start may have changed that. */
static Refusal stop_conflicting(World *world, Character *character, Ability *ability) {
    ability_stop(world, character, ability, true);
    for (int index = character->abilities.count - 1; index >= 0; index--) {
        Ability *other = &character->abilities.items[index];
        if (other->state.active &&
            has_priority_over(world, character, ability, other, CALLBACK_STOPS))
            ability_stop(world, character, other, true);
    }
    if (ability->state.active) return (Refusal){REFUSAL_ACTIVE, 0};
    RefusalKind kind = unavailable(world, character, ability);
    if (kind != REFUSAL_NONE && kind != REFUSAL_COOLDOWN) return (Refusal){kind, 0};
    return ability_blocker(world, character, ability);
}

Refusal ability_start(World *world, Character *character, Ability *ability, Activation cause) {
    if (world->nested_starts >= MAX_NESTED_STARTS) return (Refusal){REFUSAL_CHAIN, 0};
    world->nested_starts++;
    Refusal refusal = ability_refusal(world, character, ability);
    if (!refusal.kind) refusal = stop_conflicting(world, character, ability);
    if (!refusal.kind) {
        ability->state.started_by = cause;
        ability->state.releasable = cause != ACTIVATION_MANUAL;
        toggle(world, character, ability, true);
        /* An on_stop can have started an exclusive ability below this one. */
        abilities_enforce_priority(world, character);
    }
    world->nested_starts--;
    return refusal;
}

bool ability_stop(World *world, Character *character, Ability *ability, bool forced) {
    if (ability->state.active && !forced)
        forced = ability_call(world, character, ability, CALLBACK_CAN_STOP, true);
    if (ability->state.active && forced) {
        toggle(world, character, ability, false);
        return true;
    }
    return !ability->state.active;
}

void abilities_enforce_priority(World *world, Character *character) {
    AbilityList *list = &character->abilities;
    uint64_t exclusive = list->active & list->exclusive;
    if (!character->dead && !(exclusive & (exclusive - 1))) return;
    for (int index = 0; index < list->count; index++) {
        Ability *ability = &list->items[index];
        bool outranked = (list->exclusive & bit_of(index)) &&
                         (list->active & list->exclusive & (bit_of(index) - 1));
        if (outranked || (character->dead && !ability_settings(ability)->stays_on_death))
            ability_stop(world, character, ability, true);
    }
}

void abilities_set_dead(World *world, Character *character, bool dead) {
    if (character->dead == dead) return;
    character->dead = dead;
    event_send(world, character, EVENT_DEAD, gait_boolean(dead), NIL);
    abilities_enforce_priority(world, character);
}
