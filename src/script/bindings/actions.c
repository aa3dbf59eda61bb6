/* A character's actions, and the input that its movement type and abilities make of them. */
#include "script/bindings/members.h"
#include "script/bindings/open.h"
#include "script/values/values.h"

static int check_action(lua_State *L, int index) {
    return bind_check_name(L, index, &bind_world_of(L, 1)->names.actions, "action", false);
}

static float check_action_value(lua_State *L, int index, const char *what) {
    if (lua_type(L, index) == LUA_TBOOLEAN) return (float)lua_toboolean(L, index);
    return (float)bind_check_number(L, index, what, MAX_ACTION_VALUE);
}

static void set_action(lua_State *L, Character *character, int action, float value) {
    bind_check(L, actions_set(&character->actions, action, value));
}

/* All are checked before any is set. */
static void set_actions(lua_State *L, Character *character, int table) {
    float values[MAX_ACTIONS];
    uint64_t given = 0;
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) {
        int key = lua_gettop(L) - 1, action = check_action(L, key);
        values[action] = check_action_value(L, key + 1, lua_tostring(L, key));
        given |= bit_of(action);
    }
    for (; given; given &= given - 1)
        set_action(L, character, __builtin_ctzll(given), values[__builtin_ctzll(given)]);
}

/* character:set_input { action = value, ... } or character:set_input(action, value) */
static int l_set_input(lua_State *L) {
    Character *character = bind_check_character(L, 1);
    if (lua_type(L, 2) == LUA_TSTRING) {
        int action = check_action(L, 2);
        set_action(L, character, action, check_action_value(L, 3, lua_tostring(L, 2)));
    } else if (lua_istable(L, 2)) {
        set_actions(L, character, 2);
    } else {
        bind_fail_value(L, 2, "the input", "a table, such as { forward = 1 }");
    }
    return 0;
}

static int l_clear_input(lua_State *L) {
    actions_release_all(&bind_check_character(L, 1)->actions);
    return 0;
}

static float check_axis(lua_State *L, int index) {
    const Handle *handle = bind_check_handle(L, 1, TAG_CHARACTER);
    return actions_axis(&handle->character->actions, check_action(L, index),
                        handle->binding->world->ticking);
}

static int l_axis(lua_State *L) { return bind_push_number(L, check_axis(L, 2)); }

/* character:axes(x_action, y_action) -> x, y */
static int l_axes(lua_State *L) {
    float x = check_axis(L, 2), y = check_axis(L, 3);
    return bind_push_number(L, x) + bind_push_number(L, y);
}

static int push_bit(lua_State *L, uint64_t mask) {
    return bind_push_boolean(L, mask & bit_of(check_action(L, 2)));
}

static int l_held(lua_State *L) { return push_bit(L, bind_check_character(L, 1)->actions.held); }
static int l_pressed(lua_State *L) {
    return push_bit(L, bind_check_character(L, 1)->actions.pressed);
}
static int l_released(lua_State *L) {
    return push_bit(L, bind_check_character(L, 1)->actions.released);
}

/* add_action(world, name) */
static int l_add_action(lua_State *L) {
    bind_check_name(L, 2, &bind_check_world(L, 1)->names.actions, "action", true);
    return 0;
}

/* actions(world) -> the set of its actions' names */
static int l_actions(lua_State *L) {
    bind_push_name_set(L, &bind_check_world(L, 1)->names.actions);
    return 1;
}

static int push_pair(lua_State *L, const float pair[2]) {
    return bind_push_number(L, pair[0]) + bind_push_number(L, pair[1]);
}

static int l_input_xy(lua_State *L) { return push_pair(L, bind_check_character(L, 1)->input); }
static int l_raw_input_xy(lua_State *L) {
    return push_pair(L, bind_check_character(L, 1)->raw_input);
}

/* character:average_input() -> x, y of the remembered input, and x, y of the raw input */
static int l_average_input(lua_State *L) {
    InputSample average = history_average(&bind_check_character(L, 1)->history);
    return push_pair(L, average.input) + push_pair(L, average.raw);
}

static int l_forget_input(lua_State *L) {
    history_clear(&bind_check_character(L, 1)->history);
    return 0;
}

static int edit(lua_State *L, Character *character, double x, double y) {
    if (!(fabs(x) <= MAX_ACTION_VALUE && fabs(y) <= MAX_ACTION_VALUE))
        bind_fail(L, "input must be finite and at most %d", (int)MAX_ACTION_VALUE);
    character->input[0] = (float)x;
    character->input[1] = (float)y;
    return 0;
}

/* character:edit_input(x, y): what the abilities below, and then the motor, get on this tick */
static int l_edit_input(lua_State *L) {
    Character *character = bind_check_character(L, 1);
    return edit(L, character, bind_check_number(L, 2, "x", INFINITY),
                bind_check_number(L, 3, "y", INFINITY));
}

static int l_scale_input(lua_State *L) {
    Character *character = bind_check_character(L, 1);
    double factor = bind_check_number(L, 2, "the factor", INFINITY);
    return edit(L, character, character->input[0] * factor, character->input[1] * factor);
}

void bind_open_actions(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"add_action", l_add_action}, {"actions", l_actions}, {NULL, NULL}};
    static const luaL_Reg methods[] = {{"set_input", l_set_input},
                                       {"clear_input", l_clear_input},
                                       {"axis", l_axis},
                                       {"axes", l_axes},
                                       {"held", l_held},
                                       {"pressed", l_pressed},
                                       {"released", l_released},
                                       {"input_xy", l_input_xy},
                                       {"raw_input_xy", l_raw_input_xy},
                                       {"average_input", l_average_input},
                                       {"forget_input", l_forget_input},
                                       {"edit_input", l_edit_input},
                                       {"scale_input", l_scale_input},
                                       {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
    lua_pushinteger(L, (lua_Integer)MAX_ACTION_VALUE);
    lua_setfield(L, -2, "max_action_value");
    bind_add_members(L, TAG_CHARACTER, methods, NULL);
}
