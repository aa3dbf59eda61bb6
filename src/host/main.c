/* The `gait` program: finds the Lua library beside itself, and hands over to it. */
#include <lauxlib.h>
#include <lualib.h>
#include <stdlib.h>
#include <string.h>

#define EXIT_INTERNAL 70

/* Takes the place of the current folder, where a user's file could hide one of Gait's. */
static void set_search_path(lua_State *L, const char *field, const char *own, const char *local) {
    lua_getglobal(L, "package");
    lua_getfield(L, -1, field);
    lua_pushfstring(L, "%s;%s", own, luaL_gsub(L, lua_tostring(L, -1), local, ""));
    lua_setfield(L, -4, field);
}

static int find_library(lua_State *L) {
    char *program = realpath("/proc/self/exe", NULL);
    if (!program) return luaL_error(L, "cannot tell where the program is");
    const char *folder = lua_pushlstring(L, program, strrchr(program, '/') - program);
    const char *root = lua_pushlstring(L, folder, strrchr(folder, '/') - folder);
    free(program);
    /* It is in an installed bin/, or in a build folder within the checkout. */
    const char *path =
        "@/share/lua/5.4/?.lua;@/share/lua/5.4/?/init.lua;@/lua/?.lua;@/lua/?/init.lua";
    set_search_path(L, "path", luaL_gsub(L, path, "@", root), ";./?.lua;./?/init.lua");
    set_search_path(L, "cpath", lua_pushfstring(L, "%s/lib/lua/5.4/?.so;%s/lib/?.so", root, folder),
                    ";./?.so");
    return 0;
}

/* (arguments) -> exit code */
static int run(lua_State *L) {
    char **arguments = lua_touserdata(L, 1);
    luaL_openlibs(L);
    find_library(L);
    lua_getglobal(L, "require");
    lua_pushliteral(L, "gait.commands");
    lua_call(L, 1, 1);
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

int main(int count, char **arguments) {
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
