/* A game with a Lua of its own, of any version, that prints the hash of a scene. */
#include "host/play.h"

#include <inttypes.h>
#include <lauxlib.h>
#include <lualib.h>

int main(void) {
    lua_State *L = luaL_newstate();
    luaL_openlibs(L);
    GaitWorldDef def = gait_world_def_default();
    printf("%016" PRIx64 " ", play_scene("playground", &def, 900));
    int failed = luaL_dostring(L, "print(_VERSION)");
    lua_close(L);
    return failed;
}
