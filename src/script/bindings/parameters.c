/* The parameters that characters publish for their animators. */
#include "script/open.h"
#include "script/values/values.h"

#include <float.h>

/* parameter(character, name) -> an animator parameter, as a number */
static int l_parameter(lua_State *L) {
    const Character *character = bind_check_character(L, 1);
    World *world = bind_world_of(L, 1);
    float parameters[MAX_PARAMETERS];
    int index = bind_check_name(L, 2, &world->names.parameters, "animator parameter", false);
    parameters_publish(world, character, parameters);
    return bind_push_number(L, parameters[index]);
}

/* add_parameter(world, name) */
static int l_add_parameter(lua_State *L) {
    bind_check_name(L, 2, &bind_check_world(L, 1)->names.parameters, "animator parameter", true);
    return 0;
}

/* set_parameter(character, name, number) */
static int l_set_parameter(lua_State *L) {
    Character *character = bind_check_character(L, 1);
    float value =
        (float)bind_check_number(L, 3, bind_check_text(L, 2, "an animator parameter"), FLT_MAX);
    int index =
        bind_check_name(L, 2, &bind_world_of(L, 1)->names.parameters, "animator parameter", true);
    if (index < FIRST_STORED_PARAMETER)
        bind_fail(L, "the animator's '%s' follows from the character and cannot be set",
                  lua_tostring(L, 2));
    if (!parameter_set(character, index, value)) bind_check_status(L, GAIT_NO_MEMORY, "animator");
    return 0;
}

/* parameter_names(world) -> the set of its animator parameters */
static int l_parameter_names(lua_State *L) {
    bind_push_name_set(L, &bind_check_world(L, 1)->names.parameters);
    return 1;
}

void bind_open_parameters(lua_State *L) {
    static const luaL_Reg functions[] = {{"parameter", l_parameter},
                                         {"add_parameter", l_add_parameter},
                                         {"set_parameter", l_set_parameter},
                                         {"parameter_names", l_parameter_names},
                                         {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
}
