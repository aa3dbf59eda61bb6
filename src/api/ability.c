/* gait/ability.h. */
#include "api/call.h"
#include "world/abilities/gravity.h"
#include "world/abilities/phases.h"
#include "world/abilities/requests.h"
#include "world/scripts/assignment.h"

/* Begins a call, and declares `found` and `named` from its `character` and `ability`. */
#define ABILITY_CALL                                                                               \
    API_CALL;                                                                                      \
    FIND_CHARACTER(found, character);                                                              \
    REQUIRE(ability);                                                                              \
    Ability *named;                                                                                \
    TRY(ability_named(world, found, ability, &named))

static GaitAbilityState state_of(const World *world, const Character *character,
                                 const Ability *ability) {
    GaitAbilityState state = {
        .name = names_text(&world->names.abilities, ability->instance.preset->ability),
        .active = ability->state.active,
        .suspended = ability->instance.suspended};
    if (!state.active) return state;
    state.started_by = activation_names[ability->state.started_by];
    state.active_time = time_since(world, character, ability->state.toggled_at);
    /* A snapshot may have put any finite number there. */
    state.active_ticks =
        (int64_t)fmax(0, fmin(character_now(character) - ability->state.toggled_at, 0x1p53));
    return state;
}

GaitStatus gait_character_ability(GaitWorld *world, GaitCharacterId character, const char *ability,
                                  GaitAbilityState *out) {
    ABILITY_CALL;
    REQUIRE(out);
    *out = state_of(world, found, named);
    return GAIT_OK;
}

GaitStatus gait_character_abilities(const GaitWorld *world, GaitCharacterId character,
                                    GaitAbilityState *abilities, size_t capacity, size_t *count) {
    READ_CALL;
    FIND_CHARACTER(found, character);
    REQUIRE_LIST(abilities, capacity, count);
    for (int i = 0; i < found->abilities.count; i++)
        LIST_ITEM(abilities, capacity, *count, state_of(world, found, &found->abilities.items[i]));
    return GAIT_OK;
}

GaitStatus gait_character_start(GaitWorld *world, GaitCharacterId character, const char *ability) {
    ABILITY_CALL;
    RETURN_ENTERED(ability_request_start(world, found, named));
}

GaitStatus gait_character_stop(GaitWorld *world, GaitCharacterId character, const char *ability) {
    ABILITY_CALL;
    RETURN_ENTERED(ability_request_stop(world, found, named, false));
}

GaitStatus gait_character_force_stop(GaitWorld *world, GaitCharacterId character,
                                     const char *ability) {
    ABILITY_CALL;
    RETURN_ENTERED(ability_request_stop(world, found, named, true));
}

GaitStatus gait_character_phase(GaitWorld *world, GaitCharacterId character, const char *ability,
                                GaitPhaseState *out) {
    ABILITY_CALL;
    REQUIRE(out);
    const Phase *phase = ability_phase(named);
    Value name = NIL;
    if (phase) TRY(api_give_copy(world, gait_string(phase->name), &name));
    *out = (GaitPhaseState){value_text(&name), phase ? phase_seconds(world, found, named) : 0};
    return GAIT_OK;
}

GaitStatus gait_character_set_phase(GaitWorld *world, GaitCharacterId character,
                                    const char *ability, const char *phase) {
    ABILITY_CALL;
    REQUIRE(phase);
    RETURN_ENTERED(phases_request(world, found, named, phase));
}

static GaitStatus explain(World *world, Character *character, Ability *ability, const char **out) {
    Value sentence;
    ability_explain(world, character, ability);
    TRY(api_give_copy(world, gait_string(text_of(&world->error)), &sentence));
    world_error(world);
    *out = sentence.string.text;
    return GAIT_OK;
}

GaitStatus gait_character_why(GaitWorld *world, GaitCharacterId character, const char *ability,
                              const char **out) {
    ABILITY_CALL;
    REQUIRE(out);
    RETURN_ENTERED(explain(world, found, named, out));
}

GaitStatus gait_character_override(GaitWorld *world, GaitCharacterId character, const char *ability,
                                   const char *name, GaitValue value) {
    ABILITY_CALL;
    REQUIRE(name);
    ACCEPT(value);
    RETURN_ENTERED(ability_override(world, found, named, name, &value));
}

GaitStatus gait_character_override_gravity(GaitWorld *world, GaitCharacterId character,
                                           const char *ability, GaitValue direction) {
    ABILITY_CALL;
    TRY(ability_check_may_override(world, named));
    vec3s down = glms_vec3_zero();
    if (direction.type == GAIT_TYPE_VEC)
        TRY(api_check_direction(world, "direction", direction.vec, &down));
    else if (!value_is_nil(&direction))
        return world_fail(world, GAIT_BAD_VALUE, "'direction' must be a vector or nil");
    gravity_override(found, named, down);
    return GAIT_OK;
}

GaitStatus gait_character_set_ability_data(GaitWorld *world, GaitCharacterId character,
                                           const char *ability, int int_data, double float_data) {
    ABILITY_CALL;
    TRY(api_check_number(world, "int_data", int_data, -MAX_INT_DATA, MAX_INT_DATA));
    TRY(api_check_number(world, "float_data", float_data, -MAX_FLOAT_DATA, MAX_FLOAT_DATA));
    named->state.int_data = int_data;
    named->state.float_data = (float)float_data;
    return GAIT_OK;
}
