/* The `gait` program: finds the Lua library beside itself, and hands over to it. */
#include "embed/library.h"

#include <lauxlib.h>
#include <signal.h>
#include <stdlib.h>

#define EXIT_INTERNAL 70

/* (arguments) -> exit code */
static int run(lua_State *L) {
    char **arguments = lua_touserdata(L, 1);
    library_require(L, "/proc/self/exe", "gait.commands");
    lua_newtable(L);
    for (int i = 1; arguments[i]; i++) {
        lua_pushstring(L, arguments[i]);
        lua_rawseti(L, -2, i);
    }
    lua_call(L, 1, 1);
    return 1;
}

static int add_traceback(lua_State *L) {
    luaL_traceback(L, L, luaL_tolstring(L, 1, NULL), 1);
    return 1;
}

/* At every exit, as --help and busted leave by os.exit. */
static void check_standard_output(void) {
    if (fflush(stdout) == 0 && !ferror(stdout)) return;
    fputs("gait: standard output cannot be written\n", stderr);
    _Exit(EXIT_FAILURE);
}

int main(int count, char **arguments) {
    atexit(check_standard_output);
#ifdef SIGXFSZ
    signal(SIGXFSZ, SIG_IGN); /* so that a write past the limit on size fails like any other */
#endif
    lua_State *L = count > 0 ? luaL_newstate() : NULL;
    if (!L) return EXIT_INTERNAL;
    lua_pushcfunction(L, add_traceback);
    lua_pushcfunction(L, run);
    lua_pushlightuserdata(L, arguments);
    int code = EXIT_INTERNAL;
    if (lua_pcall(L, 1, 1, 1) == LUA_OK)
        code = (int)lua_tointeger(L, -1);
    else
        fprintf(stderr, "gait: internal error: %s\n", lua_tostring(L, -1));
    lua_close(L);
    return code;
}
