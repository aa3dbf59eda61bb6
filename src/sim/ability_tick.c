/* Turns a tick's actions into the starts and stops that abilities ask for. */
#include "sim/ability.h"
#include "sim/world.h"

static uint64_t action_bit(const Ability *ability) {
    return ability->settings.action == NO_NAME ? 0 : bit_of(ability->settings.action);
}

static bool within(const World *world, double since, double seconds) {
    return world_time_since(world, since) <= seconds + TIME_TOLERANCE;
}

static bool has_fresh_press(const World *world, const Ability *ability) {
    return ability->state.press_unused &&
           within(world, ability->state.pressed_at, ability->settings.buffer);
}

static bool is_cued(const World *world, const Character *character, const Ability *ability,
                    Cue cue) {
    const AbilitySettings *settings = &ability->settings;
    const AbilityState *state = &ability->state;
    const Actions *actions = &character->actions;
    bool held = actions->held & action_bit(ability);
    switch (cue) {
    case CUE_PRESS: return has_fresh_press(world, ability);
    case CUE_HOLD:
    case CUE_AXIS: return held;
    case CUE_RELEASE: return !held;
    case CUE_DOUBLE_PRESS:
        return has_fresh_press(world, ability) &&
               (state->pressed_at - state->pressed_before) * world->dt <=
                   settings->double_press_time + TIME_TOLERANCE;
    case CUE_LONG_PRESS:
        /* The tick of the press is the first for which it is held. */
        return held && state->press_unused &&
               world_time_reached(world, state->pressed_at - 1, settings->long_press_time);
    case CUE_TAP:
        return (actions->released & action_bit(ability)) && state->press_unused &&
               within(world, state->pressed_at, settings->tap_time);
    default: return false;
    }
}

static void note_presses(const World *world, Character *character) {
    for (int place = 0; place < character->abilities.count; place++) {
        Ability *ability = &character->abilities.items[place];
        if (!(character->actions.pressed & action_bit(ability))) continue;
        ability->state.pressed_before = ability->state.pressed_at;
        ability->state.pressed_at = (double)world->tick;
        ability->state.press_unused = true;
    }
}

static void use_press(Character *character, Ability *ability) {
    ability->state.press_unused = false;
    /* A third press begins a new pair. */
    if (ability->settings.start == CUE_DOUBLE_PRESS) ability->state.pressed_at = NEVER;
    if (ability->settings.concurrent) return;
    character->actions.pressed &= ~action_bit(ability);
    for (int place = 0; place < character->abilities.count; place++) {
        Ability *other = &character->abilities.items[place];
        if (other->settings.action == ability->settings.action) other->state.press_unused = false;
    }
}

/* With no can_stop to ask, an automatic stop comes when the declared preconditions lapse. */
static bool stops_by_itself(const Character *character, const Ability *ability) {
    if (script_has(&ability->script, ABILITY_CAN_STOP)) return true;
    if (!ability->settings.when && !ability->settings.inside) return true;
    return ability_unmet(character, ability).kind != REFUSAL_NONE;
}

static void try_stop(World *world, Character *character, Ability *ability) {
    const AbilitySettings *settings = &ability->settings;
    if (settings->timeout > 0 &&
        world_time_reached(world, ability->state.toggled_at, settings->timeout)) {
        ability_stop(world, character, ability, true);
    } else if (settings->stop == CUE_AUTOMATIC) {
        if (stops_by_itself(character, ability)) ability_stop(world, character, ability, false);
    } else if (is_cued(world, character, ability,
                       settings->stop == CUE_AXIS ? CUE_RELEASE : settings->stop)) {
        bool by_press = settings->stop == CUE_PRESS || settings->stop == CUE_LONG_PRESS;
        if (ability_stop(world, character, ability, false) && by_press)
            ability->state.press_unused = false;
    }
}

static void try_start(World *world, Character *character, Ability *ability) {
    Cue cue = ability->settings.start;
    if (cue == CUE_AUTOMATIC) {
        if (!ability->state.active && !ability_unmet(character, ability).kind)
            ability_start(world, character, ability, cue);
        return;
    }
    bool continuous = cue == CUE_HOLD || cue == CUE_AXIS;
    if (ability->state.active && continuous) return;
    if (is_cued(world, character, ability, cue) &&
        !ability_start(world, character, ability, cue).kind)
        use_press(character, ability);
}

static void update(World *world, Character *character, const Ability *ability) {
    MotorIntent *intent = &character->motor.intent;
    if (!ability->settings.allow_positional_input) character->input[0] = character->input[1] = 0;
    if (!ability->settings.allow_rotational_input) intent->turn = intent->steer = 0;
    ability_call(world, character, ability, ABILITY_UPDATE, true);
}

/* Gives whether it needs another look on the next tick, even if inactive with no button held. */
static bool visit(World *world, Character *character, Ability *ability) {
    if (!ability->settings.enabled || ability->settings.suspended) return false;
    bool watches = ability_call(world, character, ability, ABILITY_WATCH, false) ||
                   script_has(&ability->script, ABILITY_WATCH);
    if (ability->state.active) try_stop(world, character, ability);
    try_start(world, character, ability);
    if (ability->state.active) update(world, character, ability);
    return watches || ability->settings.start == CUE_AUTOMATIC || has_fresh_press(world, ability);
}

void abilities_tick(World *world, Character *character) {
    AbilityList *list = &character->abilities;
    const Actions *actions = &character->actions;
    if (actions->pressed & list->actions) note_presses(world, character);
    if ((actions->held | actions->released) & list->actions) list->alert = UINT64_MAX;
    for (int place = 0; place < list->count; place++) {
        uint64_t bit = bit_of(place);
        if (!((list->active | list->alert) & bit)) continue;
        list->alert &= ~bit;
        if (visit(world, character, &list->items[place])) list->alert |= bit;
    }
}
