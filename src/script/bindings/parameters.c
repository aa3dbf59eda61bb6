/* `character.animator`: the parameters that a character publishes, with or without a rig. */
#include "script/bindings/members.h"
#include "script/bindings/open.h"
#include "script/values/decode.h"
#include "script/values/encode.h"
#include "script/values/values.h"
#include "world/characters/animator_parameters.h"

static const char PARAMETERS[] = "animator parameters";

/* Puts the character instead of the table at 1, which is empty, and has it in its metatable. */
static Character *take_character(lua_State *L) {
    lua_getmetatable(L, 1);
    lua_rawgeti(L, -1, 1);
    lua_replace(L, 1);
    return bind_check_character(L, 1);
}

static int l_get(lua_State *L) {
    const Character *character = take_character(L);
    Value value;
    bind_check(L, parameter_get(bind_world_of(L, 1), character,
                                bind_check_text(L, 2, "an animator parameter"), &value));
    return bind_push_value(L, &value);
}

static int l_set(lua_State *L) {
    Character *character = take_character(L);
    const char *name = bind_check_text(L, 2, "an animator parameter");
    Value value;
    if (bind_to_scalar(L, 3, NULL, &value)) bind_fail_value(L, 3, name, "a finite number");
    bind_check(L, parameter_set(bind_world_of(L, 1), character, name, &value));
    return 0;
}

static int get_animator(lua_State *L) {
    static const luaL_Reg metamethods[] = {{"__index", l_get}, {"__newindex", l_set}, {NULL, NULL}};
    bind_check_character(L, 1);
    bind_push_record(L, 1);
    if (luaL_getsubtable(L, -1, "animator")) return 1;
    lua_createtable(L, 1, 3);
    luaL_setfuncs(L, metamethods, 0);
    bind_set_text(L, "__metatable", PARAMETERS);
    lua_pushvalue(L, 1);
    lua_rawseti(L, -2, 1);
    lua_setmetatable(L, -2);
    return 1;
}

/* parameter_names(world) -> the set of its animator parameters */
static int l_parameter_names(lua_State *L) {
    bind_push_name_set(L, &bind_check_world(L, 1)->names.parameters);
    return 1;
}

void bind_open_parameters(lua_State *L) {
    static const luaL_Reg getters[] = {{"animator", get_animator}, {NULL, NULL}};
    lua_pushcfunction(L, l_parameter_names);
    lua_setfield(L, -2, "parameter_names");
    bind_add_members(L, TAG_CHARACTER, NULL, getters);
}
