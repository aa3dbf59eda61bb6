/* The `gait` program: finds the Lua library beside itself, and hands over to it. */
#include "platform/disk.h"
#include "platform/files.h"

#include <lauxlib.h>
#include <lualib.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#define EXIT_INTERNAL 70

/* In each path, @ is the program's folder. */
typedef struct Layout {
    const char *sign; /* a file that only this layout has */
    const char *path, *cpath;
} Layout;

static const Layout layouts[] = {
    /* In a build folder within the checkout. */
    {"@/lib/gait/core.so", "@/../lua/?.lua;@/../lua/?/init.lua", "@/lib/?.so"},
    /* In an installed bin/. */
    {NULL, "@/../share/lua/5.4/?.lua;@/../share/lua/5.4/?/init.lua", "@/../lib/lua/5.4/?.so"},
};

/* The system's folders stay, for Gait's dependencies. The working folder goes, as a user's file
 * there could hide one of those. */
static void set_search_path(lua_State *L, const char *field, const char *own, const char *working) {
    lua_getglobal(L, "package");
    int package = lua_gettop(L);
    lua_getfield(L, package, field);
    lua_pushfstring(L, "%s;%s", own, luaL_gsub(L, lua_tostring(L, -1), working, ""));
    lua_setfield(L, package, field);
}

/* Opens the standard libraries, puts Gait's first on the search paths, and pushes its `module`. */
static void require_module(lua_State *L, const char *module) {
    char folder[FILE_PATH_MAX];
    if (!file_of_this_binary(folder)) luaL_error(L, "cannot tell where the program is");
    *strrchr(folder, '/') = 0;
    luaL_openlibs(L);
    int top = lua_gettop(L);
    const Layout *layout = layouts;
    while (layout->sign &&
           file_info(NULL, luaL_gsub(L, layout->sign, "@", folder)).kind == FILE_MISSING)
        layout++;
    set_search_path(L, "path", luaL_gsub(L, layout->path, "@", folder), ";./?.lua;./?/init.lua");
    set_search_path(L, "cpath", luaL_gsub(L, layout->cpath, "@", folder), ";./?.so");
    lua_settop(L, top);
    lua_getglobal(L, "require");
    lua_pushstring(L, module);
    lua_call(L, 1, 1);
}

/* (arguments) -> exit code */
static int run(lua_State *L) {
    char **arguments = lua_touserdata(L, 1);
    require_module(L, "gait.tools.commands");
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
