/* The Lua module spec.float_mode, for a stock Lua that sets the mode as an engine might. */
#include "host/play.h"

#include <lauxlib.h>

/* (disturbed) -> the mode before */
static int set(lua_State *L) {
    lua_pushinteger(L, (lua_Integer)float_mode());
    restore_float_mode();
    if (lua_toboolean(L, 1)) disturb_float_mode();
    return 1;
}

GAIT_API int luaopen_spec_float_mode(lua_State *L) {
    lua_pushcfunction(L, set);
    return 1;
}
