#include "world/abilities/ability_tick.h"

#include "world/abilities/conditions.h"
#include "world/abilities/phase_switch.h"
#include "world/abilities/phases.h"
#include "world/abilities/rules.h"

static uint64_t action_bit(const Ability *ability) {
    return ability_settings(ability)->action == NO_NAME ? 0
                                                        : bit_of(ability_settings(ability)->action);
}

static bool within(const World *world, const Character *character, double since, double seconds) {
    return time_since(world, character, since) <= seconds + TIME_TOLERANCE;
}

static bool has_fresh_press(const World *world, const Character *character,
                            const Ability *ability) {
    return ability->state.press_unused &&
           within(world, character, ability->state.pressed_at, ability_settings(ability)->buffer);
}

static bool is_activated(const World *world, const Character *character, const Ability *ability,
                         Activation activation) {
    const AbilitySettings *settings = ability_settings(ability);
    const AbilityState *state = &ability->state;
    const Actions *actions = &character->actions;
    bool held = actions->held & action_bit(ability);
    switch (activation) {
    case ACTIVATION_PRESS: return has_fresh_press(world, character, ability);
    case ACTIVATION_HOLD:
    case ACTIVATION_AXIS: return held;
    case ACTIVATION_RELEASE: return !held && state->releasable;
    case ACTIVATION_DOUBLE_PRESS:
        return has_fresh_press(world, character, ability) &&
               (state->pressed_at - state->pressed_before) * world->tick_length <=
                   settings->double_press_time + TIME_TOLERANCE;
    case ACTIVATION_LONG_PRESS:
        /* The tick of the press is the first for which it is held. */
        return held && state->press_unused &&
               time_reached(world, character, state->pressed_at - character->clock.rate,
                            settings->long_press_time);
    case ACTIVATION_TAP:
        return (actions->released & action_bit(ability)) && state->press_unused &&
               within(world, character, state->pressed_at, settings->tap_time);
    default: return false;
    }
}

static void record_presses(Character *character) {
    for (int index = 0; index < character->abilities.count; index++) {
        Ability *ability = &character->abilities.items[index];
        if (!(character->actions.pressed & action_bit(ability))) continue;
        ability->state.pressed_before = ability->state.pressed_at;
        ability->state.pressed_at = character_now(character);
        ability->state.press_unused = true;
    }
}

static void mark_pending(Character *character) {
    AbilityList *list = &character->abilities;
    uint64_t touched = character->actions.held | character->actions.released;
    for (int index = 0; index < list->count; index++)
        if (touched & action_bit(&list->items[index])) list->pending |= bit_of(index);
}

static void consume_press(Character *character, Ability *ability) {
    ability->state.press_unused = false;
    /* A third press begins a new pair. */
    if (ability_settings(ability)->start == ACTIVATION_DOUBLE_PRESS)
        ability->state.pressed_at = NEVER;
    if (ability_settings(ability)->concurrent) return;
    character->actions.pressed &= ~action_bit(ability);
    for (int index = 0; index < character->abilities.count; index++) {
        Ability *other = &character->abilities.items[index];
        if (ability_settings(other)->action == ability_settings(ability)->action)
            other->state.press_unused = false;
    }
}

/* With no can_stop to ask, an automatic stop comes when the declared preconditions lapse. */
static bool stops_by_itself(const Character *character, const Ability *ability) {
    if (instance_has(&ability->instance, CALLBACK_CAN_STOP)) return true;
    if (!ability_settings(ability)->when && !ability_settings(ability)->inside) return true;
    return ability_failed_precondition(character, ability).kind != REFUSAL_NONE;
}

static void try_stop(World *world, Character *character, Ability *ability) {
    Activation activation = ability_settings(ability)->stop;
    double timeout = ability_settings(ability)->timeout;
    if (character->actions.held & action_bit(ability)) ability->state.releasable = true;
    if (timeout > 0 && time_reached(world, character, ability->state.toggled_at, timeout)) {
        ability_stop(world, character, ability, true);
    } else if (activation == ACTIVATION_AUTOMATIC) {
        if (stops_by_itself(character, ability)) ability_stop(world, character, ability, false);
    } else if (is_activated(world, character, ability,
                            activation == ACTIVATION_AXIS ? ACTIVATION_RELEASE : activation)) {
        bool by_press = activation == ACTIVATION_PRESS || activation == ACTIVATION_LONG_PRESS;
        if (ability_stop(world, character, ability, false) && by_press)
            ability->state.press_unused = false;
    }
}

static bool has_waited(World *world, Character *character, Ability *ability) {
    if (ability_settings(ability)->delay == 0) return true;
    if (ability->state.ready_at == NEVER || ability_blocker(world, character, ability).kind)
        ability->state.ready_at = character_now(character);
    return time_reached(world, character, ability->state.ready_at,
                        ability_settings(ability)->delay);
}

/* False where there is no point in trying again until a condition changes. */
static bool try_automatic_start(World *world, Character *character, Ability *ability) {
    if (ability->state.active) return true;
    if (ability_failed_precondition(character, ability).kind) {
        ability->state.ready_at = NEVER;
        return false;
    }
    if (has_waited(world, character, ability))
        ability_start(world, character, ability, ACTIVATION_AUTOMATIC);
    return true;
}

static void try_input_start(World *world, Character *character, Ability *ability) {
    Activation activation = ability_settings(ability)->start;
    bool continuous = activation == ACTIVATION_HOLD || activation == ACTIVATION_AXIS;
    if (ability->state.active && continuous) return;
    if (is_activated(world, character, ability, activation) &&
        !ability_start(world, character, ability, activation).kind)
        consume_press(character, ability);
}

static void update(World *world, Character *character, Ability *ability) {
    MotorIntent *intent = &character->motor.intent;
    if (!ability_settings(ability)->allow_positional_input)
        character->input[0] = character->input[1] = 0;
    if (!ability_settings(ability)->allow_rotational_input) intent->turn = intent->steer = 0;
    if (ability_settings(ability)->has_phases)
        phases_update(world, character, ability);
    else
        ability_call(world, character, ability, CALLBACK_UPDATE, true);
}

static void watch(World *world, Character *character, Ability *ability) {
    Instance *instance = &ability->instance;
    int32_t function = instance_script(instance)->functions[CALLBACK_WATCH];
    double dt = character_dt(world, character);
    phases_follow(world, character, instance, phase_call(world, character, ability, function, &dt));
}

/* Returns whether it needs another visit on the next tick, even if it is inactive and no button or
 * condition changes. */
static bool visit(World *world, Character *character, Ability *ability) {
    if (!ability_runs(ability)) {
        /* A restore, which calls no script, can leave one active that the current files disable. */
        ability_stop(world, character, ability, true);
        return false;
    }
    bool pending = instance_has(&ability->instance, CALLBACK_WATCH);
    if (ability->state.active && ability_settings(ability)->has_phases)
        phases_advance(world, character, ability);
    if (pending) watch(world, character, ability);
    if (ability->state.active) try_stop(world, character, ability);
    if (ability_settings(ability)->start == ACTIVATION_AUTOMATIC)
        pending |= try_automatic_start(world, character, ability);
    else
        try_input_start(world, character, ability);
    if (ability->state.active) update(world, character, ability);
    return pending || has_fresh_press(world, character, ability);
}

_Static_assert(CONDITION_COUNT <= 16, "an AbilityList keeps conditions in 16 bits");

static void wake_on_change(Character *character) {
    AbilityList *list = &character->abilities;
    uint32_t conditions = conditions_of(character, list->watched_conditions);
    if (conditions == list->conditions && character->inside_layers == list->inside) return;
    list->conditions = (uint16_t)conditions;
    list->inside = character->inside_layers;
    list->pending = abilities_listed(list);
}

/* Visits those of `indices` that are active or pending, from the top. */
static inline void visit_all(World *world, Character *character, uint64_t indices) {
    AbilityList *list = &character->abilities;
    for (uint64_t due; (due = (list->active | list->pending) & indices);) {
        int index = __builtin_ctzll(due);
        indices &= ~(bit_of(index) | (bit_of(index) - 1));
        list->pending &= ~bit_of(index);
        if (visit(world, character, &list->items[index])) list->pending |= bit_of(index);
        wake_on_change(character);
    }
}

void abilities_tick(World *world, Character *character) {
    AbilityList *list = &character->abilities;
    const Actions *actions = &character->actions;
    uint64_t history_owner = list->history_owner == NO_ABILITY ? 0 : bit_of(list->history_owner),
             above = history_owner - 1;
    bool records = history_owner && motor_grounded(&character->motor);
    if (!records) history_clear(&character->history);
    if (actions->pressed & list->actions) record_presses(character);
    if ((actions->held | actions->released) & list->actions) mark_pending(character);
    abilities_enforce_priority(world, character);
    wake_on_change(character);
    visit_all(world, character, above);
    InputSample sample = {{character->input[0], character->input[1]},
                          {character->raw_input[0], character->raw_input[1]}};
    visit_all(world, character, ~above);
    /* Only now, so that all of them have seen the same ticks. */
    if (records && !(list->active & history_owner) &&
        !history_record(&character->history, character_now(character), character->clock.rate,
                        world->state.tick_rate, sample, list->history_length))
        world_defer_failure(world, GAIT_NO_MEMORY);
}
