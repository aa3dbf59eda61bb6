/* What the loader needs to know of the file system, and stock Lua cannot tell it. */
#include "bind/open.h"

#include <dirent.h>
#include <dlfcn.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

/* The coarsest file system keeps times to 2 s. */
enum { SECONDS_TO_SETTLE = 3 };

/* file_info(path) -> "file", "folder" or "other"; a stamp of its size and time; and whether that
 * time is so long past that any later save will have another. Nothing if there is no such file. */
static int l_file_info(lua_State *L) {
    struct stat info;
    if (stat(luaL_checkstring(L, 1), &info) != 0) return 0;
    lua_pushstring(L, S_ISREG(info.st_mode) ? "file" : S_ISDIR(info.st_mode) ? "folder" : "other");
    lua_pushfstring(L, "%I %I %I.%I", (lua_Integer)info.st_ino, (lua_Integer)info.st_size,
                    (lua_Integer)info.st_ctim.tv_sec, (lua_Integer)info.st_ctim.tv_nsec);
    lua_pushboolean(L, time(NULL) - info.st_ctim.tv_sec > SECONDS_TO_SETTLE);
    return 3;
}

static int by_bytes(const struct dirent **a, const struct dirent **b) {
    return strcmp((*a)->d_name, (*b)->d_name);
}

/* list_folder(path) -> the names in it that are not hidden, in order; none if it cannot be read */
static int l_list_folder(lua_State *L) {
    struct dirent **entries = NULL;
    int count = scandir(luaL_checkstring(L, 1), &entries, NULL, by_bytes);
    lua_newtable(L);
    for (int i = 0; i < count; i++) {
        if (entries[i]->d_name[0] != '.') {
            lua_pushstring(L, entries[i]->d_name);
            lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
        }
        free(entries[i]);
    }
    free(entries);
    return 1;
}

/* real_path(path) -> the absolute path without links, or nil if there is no such file */
static int l_real_path(lua_State *L) {
    char path[PATH_MAX];
    lua_pushstring(L, realpath(luaL_checkstring(L, 1), path));
    return 1;
}

/* Absolute, so that it still leads there after a change of folder. */
static void push_module_path(lua_State *L) {
    static const char within_module = 0;
    char path[PATH_MAX];
    Dl_info module;
    if (!dladdr(&within_module, &module) || !realpath(module.dli_fname, path))
        bind_fail(L, "cannot tell where gait.core is");
    lua_pushstring(L, path);
}

void bind_open_files(lua_State *L) {
    static const luaL_Reg functions[] = {{"file_info", l_file_info},
                                         {"list_folder", l_list_folder},
                                         {"real_path", l_real_path},
                                         {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
    push_module_path(L);
    lua_setfield(L, -2, "module_path");
}
