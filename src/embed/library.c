#include "embed/library.h"

#include <lauxlib.h>
#include <limits.h>
#include <lualib.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* In each path, @ is the binary's folder. */
typedef struct Layout {
    const char *sign; /* a file that only this layout has */
    const char *path, *cpath;
} Layout;

static const Layout layouts[] = {
    /* The program, and then the library, in a build folder within the checkout. */
    {"@/lib/gait/core.so", "@/../lua/?.lua;@/../lua/?/init.lua", "@/lib/?.so"},
    {"@/gait/core.so", "@/../../lua/?.lua;@/../../lua/?/init.lua", "@/?.so"},
    /* Either, in an installed bin/ or lib/. */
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

void library_require(lua_State *L, const char *binary, const char *module) {
    char folder[PATH_MAX];
    if (!realpath(binary, folder)) luaL_error(L, "cannot tell where %s is", binary);
    *strrchr(folder, '/') = 0;
    luaL_openlibs(L);
    int top = lua_gettop(L);
    const Layout *layout = layouts;
    while (layout->sign && access(luaL_gsub(L, layout->sign, "@", folder), F_OK) != 0) layout++;
    set_search_path(L, "path", luaL_gsub(L, layout->path, "@", folder), ";./?.lua;./?/init.lua");
    set_search_path(L, "cpath", luaL_gsub(L, layout->cpath, "@", folder), ";./?.so");
    lua_settop(L, top);
    lua_getglobal(L, "require");
    lua_pushstring(L, module);
    lua_call(L, 1, 1);
}
