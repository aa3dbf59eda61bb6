/* Files that are written atomically, as Lua's own kind of file. */
#include "platform/output.h"
#include "script/assets/open.h"

typedef struct OutputFile {
    luaL_Stream stream; /* first, for Lua's io library */
    Output output;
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
    return push_outcome(L, output_close(&((OutputFile *)lua_touserdata(L, 1))->output));
}

/* open_output(path) -> a file that is lost if it is closed before it is published; or nil and the
 * reason */
static int l_open_output(lua_State *L) {
    const char *path = luaL_checkstring(L, 1);
    OutputFile *file = lua_newuserdatauv(L, sizeof *file, 0);
    file->stream = (luaL_Stream){0};
    luaL_setmetatable(L, LUA_FILEHANDLE);
    const char *failure = output_open(&file->output, path);
    if (failure) return push_outcome(L, failure);
    file->stream = (luaL_Stream){file->output.stream, close_output};
    return 1;
}

/* publish_output(file) -> true, or nil and the reason */
static int l_publish_output(lua_State *L) {
    OutputFile *file = luaL_checkudata(L, 1, LUA_FILEHANDLE);
    luaL_argexpected(L, file->stream.closef == close_output, 1, "an open output");
    return push_outcome(L, output_publish(&file->output));
}

void bind_open_output(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"open_output", l_open_output}, {"publish_output", l_publish_output}, {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
}
