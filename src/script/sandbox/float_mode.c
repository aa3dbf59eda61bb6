/* What lua/gait/base/float_mode.lua needs. */
#include "platform/environment.h"
#include "script/sandbox/open.h"

static int call_in_environment(lua_State *L) {
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_insert(L, 1);
    environment_enter();
    int status = lua_pcall(L, lua_gettop(L) - 1, LUA_MULTRET, 0);
    environment_leave();
    return status == LUA_OK ? lua_gettop(L) : lua_error(L);
}

/* in_environment(fn) -> fn, but run in the standard floating-point mode and locale */
static int l_in_environment(lua_State *L) {
    lua_settop(L, 1);
    lua_pushcclosure(L, call_in_environment, 1);
    return 1;
}

static int l_float_mode_is_standard(lua_State *L) {
    lua_pushboolean(L, environment_float_mode_is_standard());
    return 1;
}

void bind_open_float_mode(lua_State *L) {
    static const luaL_Reg functions[] = {{"in_environment", l_in_environment},
                                         {"float_mode_is_standard", l_float_mode_is_standard},
                                         {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
}
