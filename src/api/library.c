#include "api/library.h"

#include "platform/environment.h"
#include "platform/memory.h"
#include "script/assets/files.h"
#include "script/open.h"

#include <lualib.h>
#include <string.h>

/* Written by built_in.lua. */
extern const BuiltInFile library_files[];

typedef struct Host {
    Files files;
    GaitLog log;
} Host;

static void *allocate(void *context, void *block, size_t old_size, size_t new_size) {
    (void)context;
    (void)old_size;
    if (new_size) return memory_realloc(block, new_size);
    memory_free(block);
    return NULL;
}

/* print(...), to the host's log */
static int l_print(lua_State *L) {
    const GaitLog *log = lua_touserdata(L, lua_upvalueindex(1));
    int count = lua_gettop(L);
    luaL_Buffer line;
    luaL_buffinit(L, &line);
    for (int i = 1; i <= count; i++) {
        if (i > 1) luaL_addchar(&line, '\t');
        luaL_tolstring(L, i, NULL);
        luaL_addvalue(&line);
    }
    luaL_pushresult(&line);
    if (!log->write) return 0;
    Guard *guard = guard_of(L);
    if (guard) guard_pause(guard, true);
    int depth = environment_suspend();
    log->write(log->user, lua_tostring(L, -1));
    environment_resume(depth);
    if (guard) guard_pause(guard, false);
    return 0;
}

/* A searcher for `require`: (name) -> the built-in module's chunk, or nothing */
static int find_module(lua_State *L) {
    const char *name = luaL_gsub(L, luaL_checkstring(L, 1), ".", "/");
    static const char *const forms[] = {"@" BUILT_IN_FOLDER "/%s.lua",
                                        "@" BUILT_IN_FOLDER "/%s/init.lua"};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        const char *chunk_name = lua_pushfstring(L, forms[i], name);
        for (const BuiltInFile *file = library_files; file->path; file++) {
            if (strcmp(file->path, chunk_name + 1) != 0) continue;
            if (luaL_loadbufferx(L, file->bytes, file->size, chunk_name, "t")) return lua_error(L);
            return 1;
        }
    }
    return 0;
}

/* Keeps the searcher of package.preload, and drops those that would look on the disk. */
static void set_searchers(lua_State *L) {
    luaL_getsubtable(L, LUA_REGISTRYINDEX, LUA_PRELOAD_TABLE);
    lua_pushcfunction(L, luaopen_gait_core);
    lua_setfield(L, -2, "gait.core");
    lua_getglobal(L, "package");
    lua_getfield(L, -1, "searchers");
    lua_createtable(L, 2, 0);
    lua_rawgeti(L, -2, 1);
    lua_rawseti(L, -2, 1);
    lua_pushcfunction(L, find_module);
    lua_rawseti(L, -2, 2);
    lua_setfield(L, -3, "searchers");
}

/* (host) */
static int prepare(lua_State *L) {
    Host *host = lua_newuserdatauv(L, sizeof *host, 0);
    *host = *(const Host *)lua_touserdata(L, 1);
    lua_setfield(L, LUA_REGISTRYINDEX, "gait.host");
    bind_set_files(L, &host->files);
    luaL_openlibs(L);
    set_searchers(L);
    lua_pushlightuserdata(L, &host->log);
    lua_pushcclosure(L, l_print, 1);
    lua_setglobal(L, "print");
    return 0;
}

lua_State *library_open(const GaitFiles *files, const GaitLog *log) {
    lua_State *L = lua_newstate(allocate, NULL);
    if (!L) return NULL;
    lua_pushcfunction(L, prepare);
    lua_pushlightuserdata(L, &(Host){{*files, library_files}, *log});
    if (lua_pcall(L, 1, 0, 0) == LUA_OK) return L;
    lua_close(L);
    return NULL;
}

void library_close(lua_State *L) {
    if (L) lua_close(L);
}
