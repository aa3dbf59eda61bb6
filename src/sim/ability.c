#include "sim/ability.h"

#include "sim/conditions.h"
#include "sim/gravity.h"
#include "sim/world.h"

#include <stdlib.h>

const char *const cue_names[CUE_COUNT] = {"automatic",  "manual", "press", "hold",   "double_press",
                                          "long_press", "tap",    "axis",  "release"};

static const Field state_fields[] = {
    FIELD(AbilityState, active, FIELD_BOOL),
    FIELD(AbilityState, press_unused, FIELD_BOOL),
    FIELD(AbilityState, releasable, FIELD_BOOL),
    FIELD(AbilityState, started_by, FIELD_INT, .max = CUE_COUNT - 1),
    FIELD(AbilityState, int_data, FIELD_INT),
    FIELD(AbilityState, float_data, FIELD_FLOAT),
    FIELD(AbilityState, gravity, FIELD_VEC, .min = -1.001, .max = 1.001),
    FIELD(AbilityState, ready_at, FIELD_DOUBLE),
    FIELD(AbilityState, toggled_at, FIELD_DOUBLE),
    FIELD(AbilityState, pressed_at, FIELD_DOUBLE),
    FIELD(AbilityState, pressed_before, FIELD_DOUBLE),
};
const FieldTable ability_state_fields = FIELD_TABLE(state_fields);

static const Refusal ALLOWED = {REFUSAL_NONE, 0};

static int place_of(const Character *character, const Ability *ability) {
    return (int)(ability - character->abilities.items);
}

Ability ability_named(int name) {
    static const AbilitySettings disabled = {.action = NO_NAME};
    return (Ability){
        .name = name,
        .settings = &disabled,
        .state = {
            .toggled_at = NEVER, .pressed_at = NEVER, .pressed_before = NEVER, .ready_at = NEVER}};
}

Ability *ability_find(const Character *character, int name) {
    const AbilityList *list = &character->abilities;
    for (int i = 0; i < list->count; i++)
        if (list->items[i].name == name) return &list->items[i];
    return NULL;
}

static void derive_masks(AbilityList *list) {
    list->active = list->facing_look = list->actions = list->exclusive = 0;
    list->recorder = NO_PLACE;
    list->watched = 0;
    list->alert = abilities_listed(list);
    for (int i = 0; i < list->count; i++) {
        const Ability *ability = &list->items[i];
        list->watched |= ability->settings->when;
        if (ability->state.active) list->active |= bit_of(i);
        if (!ability->settings->concurrent) list->exclusive |= bit_of(i);
        if (ability->settings->face_look) list->facing_look |= bit_of(i);
        if (ability->settings->action != NO_NAME)
            list->actions |= bit_of(ability->settings->action);
        if (list->recorder != NO_PLACE || !ability->settings->max_input_count ||
            !ability_runs(ability))
            continue;
        list->recorder = (uint16_t)i;
        list->history_length = (uint16_t)ability->settings->max_input_count;
    }
}

void abilities_replace(Character *character, Ability *items, int count) {
    free(character->abilities.items);
    character->abilities = (AbilityList){.items = items, .count = count};
    derive_masks(&character->abilities);
}

void ability_changed(World *world, Character *character, Ability *ability) {
    derive_masks(&character->abilities);
    if (ability_runs(ability)) return;
    ability->state.ready_at = NEVER;
    ability_stop(world, character, ability, true);
}

bool ability_call(World *world, Character *character, const Ability *ability,
                  AbilityCallback callback, bool otherwise) {
    if (!script_has(&ability->script, callback)) return otherwise;
    return world->hooks.ability(world->hooks.context, character, ability, callback, NULL);
}

/* Whether `ability` blocks, or stops, `other`: by priority or by a rule of its own. */
static bool overrules(World *world, Character *character, const Ability *ability,
                      const Ability *other, AbilityCallback rule) {
    if (ability == other) return false;
    if (ability < other && !ability->settings->concurrent && !other->settings->concurrent)
        return true;
    uint64_t named = rule == ABILITY_BLOCKS ? ability->blocks : ability->stops;
    if (named & bit_of(place_of(character, other))) return true;
    return script_has(&ability->script, rule) &&
           world->hooks.ability(world->hooks.context, character, ability, rule, other);
}

Refusal ability_unmet(const Character *character, const Ability *ability) {
    const AbilitySettings *settings = ability->settings;
    uint32_t unmet =
        settings->when ? settings->when & ~conditions_of(character, settings->when) : 0;
    if (unmet) return (Refusal){REFUSAL_CONDITION, __builtin_ctz(unmet)};
    if (settings->inside && !(settings->inside & character->inside_layers))
        return (Refusal){REFUSAL_OUTSIDE, 0};
    return ALLOWED;
}

static RefusalKind unavailable(const World *world, const Character *character,
                               const Ability *ability) {
    const AbilitySettings *settings = ability->settings;
    if (ability->suspended) return REFUSAL_SUSPENDED;
    if (!settings->enabled) return REFUSAL_DISABLED;
    if (ability->state.active) return settings->restarts ? REFUSAL_NONE : REFUSAL_ACTIVE;
    if (character->dead && !settings->stays_on_death) return REFUSAL_DEAD;
    if (!world_time_reached(world, ability->state.toggled_at, settings->cooldown))
        return REFUSAL_COOLDOWN;
    return REFUSAL_NONE;
}

Refusal ability_blocker(World *world, Character *character, const Ability *ability) {
    for (uint64_t rest = character->abilities.active; rest; rest &= rest - 1) {
        int place = __builtin_ctzll(rest);
        if (overrules(world, character, &character->abilities.items[place], ability,
                      ABILITY_BLOCKS))
            return (Refusal){REFUSAL_BLOCKED, place};
    }
    return ALLOWED;
}

Refusal ability_refusal(World *world, Character *character, const Ability *ability) {
    Refusal refusal = {unavailable(world, character, ability), 0};
    if (!refusal.kind) refusal = ability_blocker(world, character, ability);
    if (!refusal.kind) refusal = ability_unmet(character, ability);
    if (!refusal.kind && !ability_call(world, character, ability, ABILITY_CAN_START, true))
        refusal.kind = REFUSAL_SCRIPT;
    return refusal;
}

static void toggle(World *world, Character *character, Ability *ability, bool active) {
    ability->state.active = active;
    ability->state.toggled_at = (double)world->tick;
    ability->state.int_data = 0;
    ability->state.float_data = 0;
    ability->state.ready_at = NEVER;
    character->abilities.active ^= bit_of(place_of(character, ability));
    gravity_override(character, ability, glms_vec3_zero());
    Event event = {
        .name = EVENT_ABILITY_ACTIVE, .subject = (uint32_t)ability->name, .flag = active};
    events_send(world, character, event);
    ability_call(world, character, ability, ABILITY_TOGGLED, true);
    ability_call(world, character, ability, active ? ABILITY_ON_START : ABILITY_ON_STOP, true);
}

/* The callbacks that have run since it was allowed to start may have changed that. */
static Refusal make_way(World *world, Character *character, Ability *ability) {
    ability_stop(world, character, ability, true);
    for (int place = character->abilities.count - 1; place >= 0; place--) {
        Ability *other = &character->abilities.items[place];
        if (!other->state.active || !overrules(world, character, ability, other, ABILITY_STOPS))
            continue;
        ability_stop(world, character, other, true);
    }
    if (ability->state.active) return (Refusal){REFUSAL_ACTIVE, 0};
    RefusalKind kind = unavailable(world, character, ability);
    if (kind != REFUSAL_NONE && kind != REFUSAL_COOLDOWN) return (Refusal){kind, 0};
    return ability_blocker(world, character, ability);
}

Refusal ability_start(World *world, Character *character, Ability *ability, Cue cause) {
    if (world->nested_starts >= MAX_NESTED_STARTS) return (Refusal){REFUSAL_CHAIN, 0};
    world->nested_starts++;
    Refusal refusal = ability_refusal(world, character, ability);
    if (!refusal.kind) refusal = make_way(world, character, ability);
    if (!refusal.kind) {
        ability->state.started_by = cause;
        ability->state.releasable = cause != CUE_MANUAL;
        toggle(world, character, ability, true);
        /* An on_stop can have started an exclusive ability below this one. */
        abilities_enforce_priority(world, character);
    }
    world->nested_starts--;
    return refusal;
}

bool ability_stop(World *world, Character *character, Ability *ability, bool forced) {
    if (ability->state.active && !forced)
        forced = ability_call(world, character, ability, ABILITY_CAN_STOP, true);
    if (ability->state.active && forced) {
        toggle(world, character, ability, false);
        return true;
    }
    return !ability->state.active;
}

void abilities_enforce_priority(World *world, Character *character) {
    AbilityList *list = &character->abilities;
    uint64_t rivals = list->active & list->exclusive;
    if (!character->dead && !(rivals & (rivals - 1))) return;
    for (int place = 0; place < list->count; place++) {
        Ability *ability = &list->items[place];
        bool outranked = (list->exclusive & bit_of(place)) &&
                         (list->active & list->exclusive & (bit_of(place) - 1));
        if (outranked || (character->dead && !ability->settings->stays_on_death))
            ability_stop(world, character, ability, true);
    }
}

void abilities_set_dead(World *world, Character *character, bool dead) {
    if (character->dead == dead) return;
    character->dead = dead;
    events_send(world, character, (Event){.name = EVENT_DEAD, .flag = dead});
    abilities_enforce_priority(world, character);
}

const Ability *abilities_animated(const Character *character) {
    for (uint64_t rest = character->abilities.active; rest; rest &= rest - 1) {
        const Ability *ability = &character->abilities.items[__builtin_ctzll(rest)];
        if (ability->settings->index != 0) return ability;
    }
    return NULL;
}
