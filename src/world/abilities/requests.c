#include "world/abilities/requests.h"

#include "world/abilities/phase_switch.h"
#include "world/abilities/phases.h"
#include "world/abilities/rules.h"

static const char *const unmet_conditions[CONDITION_COUNT] = {
    [CONDITION_GROUNDED] = "not on the ground",
    [CONDITION_AIRBORNE] = "not in the air",
    [CONDITION_MOVING] = "there is no movement input",
    [CONDITION_STILL] = "there is movement input",
    [CONDITION_RISING] = "not rising",
    [CONDITION_FALLING] = "not falling",
    [CONDITION_SLIDING] = "not on a steep slope",
    [CONDITION_TOUCHING_WALL] = "not touching a wall",
    [CONDITION_CRUSHED] = "not crushed",
    [CONDITION_DEAD] = "not dead",
    [CONDITION_SPEEDING_UP] = "the movement input is not growing",
    [CONDITION_SLOWING] = "the movement input has not just dropped",
    [CONDITION_REVERSING] = "the movement input has not just reversed",
    [CONDITION_PUSHING] = "not pushing a prop",
};

GaitStatus ability_named(World *world, const Character *character, const char *name,
                         Ability **out) {
    const AbilityList *list = &character->abilities;
    *out = abilities_find(list, names_find_cached(&world->names.abilities, name));
    if (*out) return GAIT_OK;
    Suggestion suggestion = {.word = name};
    for (int i = 0; i < list->count; i++)
        suggestion_consider(&suggestion, ability_name(&list->items[i]));
    world_fail(world, GAIT_UNKNOWN_NAME, "'%.300s' is not one of the character's abilities", name);
    text_add_suggestion(&world->error, &suggestion);
    return GAIT_UNKNOWN_NAME;
}

/* Straight after the refusal, as the next script to refuse replaces `world->reason`. */
static void add_reason(World *world, const Character *character, Refusal refusal) {
    static const char *const phrases[] = {
        [REFUSAL_ACTIVE] = "it is already active",
        [REFUSAL_DISABLED] = "it is disabled",
        [REFUSAL_SUSPENDED] = "it is suspended after an error, until its file is saved",
        [REFUSAL_DEAD] = "the character is dead",
        [REFUSAL_COOLDOWN] = "it is cooling down",
        [REFUSAL_OUTSIDE] = "not inside a trigger on its layers",
        [REFUSAL_SCRIPT] = "its can_start refuses"};
    const char *phrase = phrases[refusal.kind];
    if (refusal.kind == REFUSAL_CONDITION) phrase = unmet_conditions[refusal.detail];
    if (refusal.kind == REFUSAL_SCRIPT && world->reason) phrase = world->reason;
    if (refusal.kind == REFUSAL_BLOCKED)
        text_add(&world->error, "blocked by %s",
                 ability_name(&character->abilities.items[refusal.detail]));
    else
        text_add(&world->error, "%s", phrase);
}

GaitStatus ability_request_start(World *world, Character *character, Ability *ability) {
    Refusal refusal = ability_start(world, character, ability, ACTIVATION_MANUAL);
    if (!refusal.kind) return GAIT_OK;
    if (refusal.kind == REFUSAL_CHAIN)
        return world_fail(world, GAIT_TOO_LARGE, "an endless chain of starts was cut off at '%s'",
                          ability_name(ability));
    world_error(world);
    add_reason(world, character, refusal);
    return GAIT_REFUSED;
}

GaitStatus ability_request_stop(World *world, Character *character, Ability *ability, bool forced) {
    if (ability_stop(world, character, ability, forced)) return GAIT_OK;
    return world_fail(world, GAIT_REFUSED, "%s",
                      world->reason ? world->reason : "its can_stop refuses");
}

static void add_activation(World *world, const Ability *ability, Activation activation) {
    static const char *const phrases[ACTIVATION_COUNT] = {
        [ACTIVATION_PRESS] = "a press of",
        [ACTIVATION_HOLD] = "a hold of",
        [ACTIVATION_DOUBLE_PRESS] = "a double press of",
        [ACTIVATION_LONG_PRESS] = "a long press of",
        [ACTIVATION_TAP] = "a tap of",
        [ACTIVATION_AXIS] = "a push of the axis"};
    int action = ability_settings(ability)->action;
    if (!phrases[activation] || action == NO_NAME)
        text_add(&world->error, "a script");
    else
        text_add(&world->error, "%s '%s'", phrases[activation],
                 names_text(&world->names.actions, action));
}

static void add_phase(World *world, const Character *character, const Ability *ability,
                      const Phase *phase) {
    Text *text = &world->error;
    text_add(text, "; in the phase '%s' for %.2f", phase->name,
             phase_seconds(world, character, ability));
    if (phase->duration) text_add(text, " of %g", phase_duration(character, ability, phase));
    text_add(text, " s");
    if (phase->wait_for != NO_NAME)
        text_add(text, ", waiting for '%s'", names_text(&world->names.events, phase->wait_for));
}

void ability_explain(World *world, Character *character, Ability *ability) {
    bool active = ability->state.active;
    Refusal refusal = active ? (Refusal){0} : ability_refusal(world, character, ability);
    Activation activation =
        active ? ability->state.started_by : (Activation)ability_settings(ability)->start;
    Text *text = world_error(world);
    text_add(text, "%s ", ability_name(ability));
    if (refusal.kind) {
        text_add(text, "cannot start: ");
        add_reason(world, character, refusal);
    } else if (activation != ACTIVATION_AUTOMATIC) {
        text_add(text, active ? "is active: started by " : "is waiting for ");
        add_activation(world, ability, activation);
    } else if (active) {
        text_add(text, "is active: it started automatically");
    } else {
        text_add(text, ability_settings(ability)->delay > 0 ? "is waiting out its delay"
                                                            : "is ready to start automatically");
    }
    const Phase *phase = ability_phase(ability);
    if (phase) add_phase(world, character, ability, phase);
}
