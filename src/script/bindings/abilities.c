/* Starting, stopping and explaining a character's abilities, and what they override. */
#include "script/bindings/members.h"
#include "script/bindings/open.h"
#include "script/runtime/entry.h"
#include "script/runtime/self_table.h"
#include "script/values/declarations.h"
#include "script/values/values.h"
#include "world/abilities/gravity.h"
#include "world/abilities/phases.h"
#include "world/abilities/requests.h"
#include "world/beams/beams.h"
#include "world/scripts/assignment.h"

/* Argument 2 is an ability's name or its `self`. NULL if the character does not list it. */
static Ability *find_ability(lua_State *L) {
    const AbilityList *list = &bind_check_character(L, 1)->abilities;
    if (lua_type(L, 2) == LUA_TSTRING)
        return abilities_find(
            list, names_find_cached(&bind_world_of(L, 1)->names.abilities, lua_tostring(L, 2)));
    if (!lua_istable(L, 2)) bind_fail_value(L, 2, "the ability", "a name or an ability's self");
    const void *identity = lua_topointer(L, 2);
    for (int i = 0; i < list->count; i++)
        if (list->items[i].instance.self.identity == identity) return &list->items[i];
    return NULL;
}

/* The same, and leaves why not in the world's error. */
static GaitStatus require_ability(lua_State *L, Ability **out) {
    *out = find_ability(L);
    if (*out) return GAIT_OK;
    if (lua_istable(L, 2))
        return world_fail(bind_world_of(L, 1), GAIT_UNKNOWN_NAME,
                          "it is not one of the character's abilities");
    return ability_named(bind_world_of(L, 1), bind_check_character(L, 1), lua_tostring(L, 2), out);
}

static int push_answer(lua_State *L) {
    lua_pushstring(L, text_of(&bind_world_of(L, 1)->error));
    world_error(bind_world_of(L, 1));
    return 1;
}

static int push_outcome(lua_State *L, GaitStatus status) {
    if (status != GAIT_REFUSED && status != GAIT_UNKNOWN_NAME) bind_check(L, status);
    lua_pushboolean(L, !status);
    return status ? 1 + push_answer(L) : 1;
}

/* character:start(ability) -> true, or false and the reason */
static int start(lua_State *L) {
    Ability *ability;
    GaitStatus status = require_ability(L, &ability);
    return push_outcome(L, status ? status
                                  : ability_request_start(bind_world_of(L, 1),
                                                          bind_check_character(L, 1), ability));
}
ENTRY(start, TAG_CHARACTER)

/* character:stop(ability, force) -> true once it is not active, or false and the reason */
static int stop(lua_State *L) {
    Ability *ability;
    GaitStatus status = require_ability(L, &ability);
    if (!status)
        status = ability_request_stop(bind_world_of(L, 1), bind_check_character(L, 1), ability,
                                      lua_toboolean(L, 3));
    return push_outcome(L, status);
}
ENTRY(stop, TAG_CHARACTER)

/* character:why(ability) -> a sentence */
static int why(lua_State *L) {
    Ability *ability;
    if (!require_ability(L, &ability))
        ability_explain(bind_world_of(L, 1), bind_check_character(L, 1), ability);
    return push_answer(L);
}
ENTRY(why, TAG_CHARACTER)

/* character:ability(name) -> its `self`, or nil */
static int l_ability(lua_State *L) {
    Character *character = bind_check_character(L, 1);
    Ability *ability = lua_type(L, 2) == LUA_TSTRING || lua_istable(L, 2) ? find_ability(L) : NULL;
    if (!ability) return bind_push_nil(L);
    bind_push_self(L, character, &ability->instance);
    return 1;
}

static const Ability *find_active(lua_State *L) {
    const Ability *ability = find_ability(L);
    return ability && ability->state.active ? ability : NULL;
}

static int l_active(lua_State *L) { return bind_push_boolean(L, find_active(L) != NULL); }

/* character:active_time(ability) -> seconds since the tick on which it started; 0 if inactive */
static int l_active_time(lua_State *L) {
    const Ability *ability = find_active(L);
    const Handle *handle = lua_touserdata(L, 1);
    return bind_push_number(L, ability ? time_since(handle->binding->world, handle->character,
                                                    ability->state.toggled_at)
                                       : 0);
}

/* character:has_lasted(ability, seconds): exact, where comparing active_time might be a tick out */
static int l_has_lasted(lua_State *L) {
    const Ability *ability = find_active(L);
    const Handle *handle = lua_touserdata(L, 1);
    double seconds = bind_check_range(L, 3, "the seconds", 0, INFINITY);
    return bind_push_boolean(L, ability && time_reached(handle->binding->world, handle->character,
                                                        ability->state.toggled_at, seconds));
}

/* character:started_by(ability) -> its start type, "manual" for a script; nil if inactive */
static int l_started_by(lua_State *L) {
    const Ability *ability = find_active(L);
    lua_pushstring(L, ability ? activation_names[ability->state.started_by] : NULL);
    return 1;
}

/* character:phase(ability) -> the name of its phase and the seconds in that; nil if it is in none
 */
static int l_phase(lua_State *L) {
    const Ability *ability = find_ability(L);
    const Phase *phase = ability ? ability_phase(ability) : NULL;
    if (!phase) return bind_push_nil(L);
    const Handle *handle = lua_touserdata(L, 1);
    lua_pushstring(L, phase->name);
    lua_pushnumber(L, phase_seconds(handle->binding->world, handle->character, ability));
    return 2;
}

/* character:set_phase(ability, name) -> true, or false and the reason */
static int set_phase(lua_State *L) {
    Ability *ability;
    bind_check(L, require_ability(L, &ability));
    GaitStatus status = phases_request(bind_world_of(L, 1), bind_check_character(L, 1), ability,
                                       bind_check_text(L, 3, "the phase"));
    if (status != GAIT_REFUSED) bind_check(L, status);
    return push_outcome(L, status);
}
ENTRY(set_phase, TAG_CHARACTER)

/* character:set_ability_data(ability, int, float): for the animator, until it stops */
static int l_set_ability_data(lua_State *L) {
    Ability *ability;
    bind_check(L, require_ability(L, &ability));
    int32_t whole = (int32_t)bind_check_number(L, 3, "the integer data", MAX_INT_DATA);
    if (!lua_isnoneornil(L, 4))
        ability->state.float_data =
            (float)bind_check_number(L, 4, "the float data", MAX_FLOAT_DATA);
    ability->state.int_data = whole;
    return 0;
}

static int override(lua_State *L) {
    Ability *ability = find_ability(L);
    const char *name = bind_check_text(L, 3, "the parameter");
    Value value = bind_check_plain(L, 4, name);
    bind_check(L, ability_override(bind_world_of(L, 1), bind_check_character(L, 1), ability, name,
                                   &value));
    return 0;
}

/* character:override(ability, name, value): until it stops. Most ask for the same on every tick. */
static int l_override(lua_State *L) {
    const Ability *ability = find_active(L);
    Value value;
    bool is_same = ability && lua_type(L, 3) == LUA_TSTRING &&
                   !bind_to_scalar(L, 4, NULL, &value) &&
                   ability_has_override(ability, lua_tostring(L, 3), &value);
    return is_same ? 0 : bind_enter(L, override);
}

/* character:override_gravity(ability, x, y, z): until it stops, or gives no direction */
static int l_override_gravity(lua_State *L) {
    Ability *ability = find_ability(L);
    bind_check(L, ability_check_may_override(bind_world_of(L, 1), ability));
    gravity_override(bind_check_character(L, 1), ability,
                     lua_isnoneornil(L, 3) ? glms_vec3_zero()
                                           : bind_check_direction_or_numbers(L, 3, "gravity"));
    return 0;
}

/* character:set_beams(ability, beam, ...): until it stops */
static int l_set_beams(lua_State *L) {
    Ability *ability = find_ability(L);
    int count = lua_gettop(L) - 2;
    lua_createtable(L, count, 0);
    for (int i = 1, length = 0; i <= count; i++) {
        if (!lua_toboolean(L, 2 + i)) continue;
        lua_pushvalue(L, 2 + i);
        lua_rawseti(L, -2, ++length);
    }
    Value list = bind_check_plain(L, -1, "a beam");
    bind_check(L,
               ability_set_beams(bind_world_of(L, 1), bind_check_character(L, 1), ability, &list));
    return 0;
}

void bind_open_abilities(lua_State *L) {
    static const luaL_Reg methods[] = {{"start", l_start},
                                       {"stop", l_stop},
                                       {"why", l_why},
                                       {"ability", l_ability},
                                       {"active", l_active},
                                       {"active_time", l_active_time},
                                       {"has_lasted", l_has_lasted},
                                       {"started_by", l_started_by},
                                       {"phase", l_phase},
                                       {"set_phase", l_set_phase},
                                       {"override", l_override},
                                       {"override_gravity", l_override_gravity},
                                       {"set_ability_data", l_set_ability_data},
                                       {"set_beams", l_set_beams},
                                       {NULL, NULL}};
    bind_add_members(L, TAG_CHARACTER, methods, NULL);
}
