/* Files that are written atomically, as Lua's own kind of file. */
#include "platform/atomic_file.h"
#include "script/assets/open.h"

typedef struct OutputFile {
    luaL_Stream stream; /* first, for Lua's io library */
    AtomicFile output;
} OutputFile;

static int push_outcome(lua_State *L, const char *failure) {
    if (!failure) {
        lua_pushboolean(L, true);
        return 1;
    }
    lua_pushnil(L);
    lua_pushstring(L, failure);
    return 2;
}

static int close_output(lua_State *L) {
    return push_outcome(L, atomic_file_close(&((OutputFile *)lua_touserdata(L, 1))->output));
}

/* open_atomic_file(path) -> a file that is lost if it is closed before it is published; or nil and
 * the reason */
static int l_open_atomic_file(lua_State *L) {
    const char *path = luaL_checkstring(L, 1);
    OutputFile *file = lua_newuserdatauv(L, sizeof *file, 0);
    file->stream = (luaL_Stream){0};
    luaL_setmetatable(L, LUA_FILEHANDLE);
    const char *failure = atomic_file_open(&file->output, path);
    if (failure) return push_outcome(L, failure);
    file->stream = (luaL_Stream){file->output.stream, close_output};
    return 1;
}

/* commit_atomic_file(file) -> true, or nil and the reason */
static int l_commit_atomic_file(lua_State *L) {
    OutputFile *file = luaL_checkudata(L, 1, LUA_FILEHANDLE);
    luaL_argexpected(L, file->stream.closef == close_output, 1, "an open output");
    return push_outcome(L, atomic_file_commit(&file->output));
}

void bind_open_atomic_file(lua_State *L) {
    static const luaL_Reg functions[] = {{"open_atomic_file", l_open_atomic_file},
                                         {"commit_atomic_file", l_commit_atomic_file},
                                         {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
}
