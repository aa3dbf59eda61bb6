/* Starting, stopping and explaining a character's abilities. */
#include "script/open.h"
#include "script/runtime/entry.h"
#include "script/values/values.h"
#include "sim/conditions.h"
#include "sim/gravity.h"

/* Argument 2 is an ability's name or its instance. NULL if the character does not list it. */
static Ability *find_ability(lua_State *L) {
    const Character *character = bind_check_character(L, 1);
    if (lua_type(L, 2) == LUA_TSTRING)
        return ability_find(
            character, names_recall(&bind_world_of(L, 1)->names.abilities, lua_tostring(L, 2)));
    if (!lua_istable(L, 2)) bind_fail_value(L, 2, "the ability", "a name or an ability's self");
    const void *identity = lua_topointer(L, 2);
    for (int i = 0; i < character->abilities.count; i++)
        if (character->abilities.items[i].script.identity == identity)
            return &character->abilities.items[i];
    return NULL;
}

static const char *name_of(lua_State *L, const Ability *ability) {
    return names_text(&bind_world_of(L, 1)->names.abilities, ability->name);
}

static const char *push_unlisted(lua_State *L) {
    const AbilityList *list = &bind_check_character(L, 1)->abilities;
    if (lua_type(L, 2) != LUA_TSTRING)
        return lua_pushliteral(L, "it is not one of the character's abilities");
    lua_newtable(L);
    for (int i = 0; i < list->count; i++) {
        bind_set_boolean(L, name_of(L, &list->items[i]), true);
    }
    const char *name = lua_tostring(L, 2);
    return lua_pushfstring(L, "'%s' is not one of the character's abilities%s", name,
                           bind_push_suggestion(L, name, -1));
}

static int refuse(lua_State *L, const char *reason) {
    lua_pushboolean(L, false);
    lua_pushstring(L, reason);
    return 2;
}

/* Straight after can_start or can_stop has refused. */
static const char *push_script_reason(lua_State *L, const char *otherwise) {
    int code = bind_check_handle(L, 1, TAG_CHARACTER)->binding->frame.code;
    return lua_rawgeti(L, code, CODE_REASON) == LUA_TSTRING ? lua_tostring(L, -1) : otherwise;
}

static const char *reason_for(lua_State *L, Refusal refusal) {
    const AbilityList *list = &bind_check_character(L, 1)->abilities;
    switch (refusal.kind) {
    case REFUSAL_NONE: return NULL;
    case REFUSAL_ACTIVE: return "it is already active";
    case REFUSAL_DISABLED: return "it is disabled";
    case REFUSAL_SUSPENDED: return "it is suspended after an error, until its file is saved";
    case REFUSAL_DEAD: return "the character is dead";
    case REFUSAL_COOLDOWN: return "it is cooling down";
    case REFUSAL_CONDITION: return condition_info[refusal.detail].unmet;
    case REFUSAL_OUTSIDE: return "not inside a trigger on its layers";
    case REFUSAL_BLOCKED:
        return lua_pushfstring(L, "blocked by %s", name_of(L, &list->items[refusal.detail]));
    case REFUSAL_SCRIPT: return push_script_reason(L, "its can_start refuses");
    default:
        bind_fail(L, "an endless chain of starts was cut off at '%s'", name_of(L, find_ability(L)));
    }
}

/* character:start(ability) -> true, or false and the reason */
static int start(lua_State *L) {
    Ability *ability = find_ability(L);
    if (!ability) return refuse(L, push_unlisted(L));
    Refusal refusal =
        ability_start(bind_world_of(L, 1), bind_check_character(L, 1), ability, CUE_MANUAL);
    const char *reason = reason_for(L, refusal);
    return reason ? refuse(L, reason) : bind_push_boolean(L, true);
}
ENTRY(start, TAG_CHARACTER)

/* character:stop(ability, force) -> true once it is not active, or false and the reason */
static int stop(lua_State *L) {
    Ability *ability = find_ability(L);
    if (!ability) return refuse(L, push_unlisted(L));
    bool stopped =
        ability_stop(bind_world_of(L, 1), bind_check_character(L, 1), ability, lua_toboolean(L, 3));
    if (stopped) return bind_push_boolean(L, true);
    return refuse(L, push_script_reason(L, "its can_stop refuses"));
}
ENTRY(stop, TAG_CHARACTER)

static const char *push_cue(lua_State *L, const Ability *ability, Cue cue) {
    static const char *const phrases[CUE_COUNT] = {[CUE_PRESS] = "a press of",
                                                   [CUE_HOLD] = "a hold of",
                                                   [CUE_DOUBLE_PRESS] = "a double press of",
                                                   [CUE_LONG_PRESS] = "a long press of",
                                                   [CUE_TAP] = "a tap of",
                                                   [CUE_AXIS] = "a push of the axis"};
    if (!phrases[cue] || ability->settings->action == NO_NAME) return "a script";
    return lua_pushfstring(
        L, "%s '%s'", phrases[cue],
        names_text(&bind_world_of(L, 1)->names.actions, ability->settings->action));
}

static void explain_active(lua_State *L, const Ability *ability) {
    if (ability->state.started_by == CUE_AUTOMATIC)
        lua_pushfstring(L, "%s is active: it started automatically", name_of(L, ability));
    else
        lua_pushfstring(L, "%s is active: started by %s", name_of(L, ability),
                        push_cue(L, ability, ability->state.started_by));
}

/* character:why(ability) -> a sentence */
static int why(lua_State *L) {
    const Ability *ability = find_ability(L);
    if (!ability) {
        push_unlisted(L);
    } else if (ability->state.active) {
        explain_active(L, ability);
    } else {
        const char *reason = reason_for(
            L, ability_refusal(bind_world_of(L, 1), bind_check_character(L, 1), ability));
        if (reason)
            lua_pushfstring(L, "%s cannot start: %s", name_of(L, ability), reason);
        else if (ability->settings->start == CUE_AUTOMATIC && ability->settings->delay > 0)
            lua_pushfstring(L, "%s is waiting out its delay", name_of(L, ability));
        else if (ability->settings->start == CUE_AUTOMATIC)
            lua_pushfstring(L, "%s is ready to start automatically", name_of(L, ability));
        else
            lua_pushfstring(L, "%s is waiting for %s", name_of(L, ability),
                            push_cue(L, ability, ability->settings->start));
    }
    return 1;
}
ENTRY(why, TAG_CHARACTER)

static const Ability *find_active(lua_State *L) {
    const Ability *ability = find_ability(L);
    return ability && ability->state.active ? ability : NULL;
}

static int l_active(lua_State *L) { return bind_push_boolean(L, find_active(L) != NULL); }

/* active_place(character, ability) -> its place in the list, or nil if it is not active */
static int l_active_place(lua_State *L) {
    const Ability *ability = find_active(L);
    if (ability)
        lua_pushinteger(L, ability - bind_check_character(L, 1)->abilities.items + 1);
    else
        lua_pushnil(L);
    return 1;
}

/* character:active_time(ability) -> seconds since the tick on which it started; 0 if inactive */
static int l_active_time(lua_State *L) {
    const Ability *ability = find_active(L);
    return bind_push_number(
        L, ability ? world_time_since(bind_world_of(L, 1), ability->state.toggled_at) : 0);
}

/* character:has_lasted(ability, seconds): exact, where comparing active_time might be a tick out */
static int l_has_lasted(lua_State *L) {
    const Ability *ability = find_active(L);
    double seconds = bind_check_range(L, 3, "the seconds", 0, INFINITY);
    return bind_push_boolean(
        L, ability && world_time_reached(bind_world_of(L, 1), ability->state.toggled_at, seconds));
}

/* character:started_by(ability) -> its start type, "manual" for a script; nil if inactive */
static int l_started_by(lua_State *L) {
    const Ability *ability = find_active(L);
    lua_pushstring(L, ability ? cue_names[ability->state.started_by] : NULL);
    return 1;
}

/* character:set_ability_data(ability, int, float): for the animator, until it stops */
static int l_set_ability_data(lua_State *L) {
    Ability *ability = find_ability(L);
    if (!ability) bind_fail(L, "%s", push_unlisted(L));
    int32_t whole = (int32_t)bind_check_number(L, 3, "the integer data", 1e6);
    if (!lua_isnoneornil(L, 4))
        ability->state.float_data = (float)bind_check_number(L, 4, "the float data", 1e9);
    ability->state.int_data = whole;
    return 0;
}

/* character:override_gravity(ability, x, y, z): until it stops, or gives no direction */
static int l_override_gravity(lua_State *L) {
    Ability *ability = find_ability(L);
    if (!ability || !ability->state.active) bind_fail(L, "only an active ability can override");
    gravity_override(bind_check_character(L, 1), ability,
                     lua_isnoneornil(L, 3) ? glms_vec3_zero()
                                           : bind_check_direction_or_numbers(L, 3, "gravity"));
    return 0;
}

void bind_open_abilities(lua_State *L) {
    static const luaL_Reg methods[] = {{"start", l_start},
                                       {"stop", l_stop},
                                       {"why", l_why},
                                       {"active", l_active},
                                       {"active_time", l_active_time},
                                       {"has_lasted", l_has_lasted},
                                       {"started_by", l_started_by},
                                       {"override_gravity", l_override_gravity},
                                       {"set_ability_data", l_set_ability_data},
                                       {NULL, NULL}};
    lua_pushcfunction(L, l_active_place);
    lua_setfield(L, -2, "active_place");
    bind_add_members(L, TAG_CHARACTER, methods, NULL);
}
