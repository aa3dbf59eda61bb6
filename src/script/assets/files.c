/* The library reads files only through these, so that they can come from a host's archive. */
#include "script/assets/files.h"

#include "platform/clock.h"
#include "platform/disk.h"
#include "platform/memory.h"
#include "script/assets/open.h"

static const char FILES[] = "gait.file_system";

void bind_set_files(lua_State *L, const Files *files) {
    lua_pushlightuserdata(L, (void *)files);
    lua_setfield(L, LUA_REGISTRYINDEX, FILES);
}

const Files *bind_files(lua_State *L) {
    lua_getfield(L, LUA_REGISTRYINDEX, FILES);
    const Files *files = lua_touserdata(L, -1);
    lua_pop(L, 1);
    return files;
}

/* file_info(path) -> "file", "folder" or "other"; a stamp of its size and version; and whether any
 * later save is sure to have another. Nothing if there is no such file. */
static int l_file_info(lua_State *L) {
    FileInfo info = file_info(bind_files(L), luaL_checkstring(L, 1));
    if (info.kind == FILE_MISSING) return 0;
    lua_pushstring(L, info.kind == FILE_REGULAR  ? "file"
                      : info.kind == FILE_FOLDER ? "folder"
                                                 : "other");
    lua_pushfstring(L, "%I %I", (lua_Integer)info.size, (lua_Integer)info.version);
    lua_pushboolean(L, info.settled);
    return 3;
}

/* Calls push(source) in protected mode, so that the caller can free the source before it raises. */
static bool try_to_push(lua_State *L, lua_CFunction push, void *source) {
    lua_pushcfunction(L, push);
    lua_pushlightuserdata(L, source);
    return lua_pcall(L, 1, 1, 0) == LUA_OK;
}

typedef struct Content {
    char *bytes;
    size_t size;
} Content;

static int push_content(lua_State *L) {
    const Content *content = lua_touserdata(L, 1);
    lua_pushlstring(L, content->bytes, content->size);
    return 1;
}

int bind_read_file(lua_State *L) {
    const char *path = luaL_checkstring(L, 1);
    lua_Integer max_bytes = luaL_optinteger(L, 2, PTRDIFF_MAX);
    Content content;
    const char *failure =
        file_read(bind_files(L), path, max_bytes < PTRDIFF_MAX ? max_bytes : PTRDIFF_MAX,
                  &content.bytes, &content.size);
    if (failure) {
        lua_pushnil(L);
        lua_pushstring(L, failure);
        lua_pushboolean(L, failure == FILE_TOO_LARGE);
        return 3;
    }
    bool pushed = try_to_push(L, push_content, &content);
    memory_free(content.bytes);
    return pushed ? 1 : lua_error(L);
}

static int push_visible_names(lua_State *L) {
    const FileNames *names = lua_touserdata(L, 1);
    lua_newtable(L);
    for (size_t i = 0; i < names->count; i++) {
        if (names->items[i][0] == '.') continue;
        lua_pushstring(L, names->items[i]);
        lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
    }
    return 1;
}

/* list_folder(path) -> the names in it that are not hidden, in order; none if it cannot be read */
static int l_list_folder(lua_State *L) {
    const char *path = luaL_checkstring(L, 1);
    FileNames names;
    if (!file_list(bind_files(L), path, &names)) bind_check_status(L, GAIT_NO_MEMORY, path);
    bool pushed = try_to_push(L, push_visible_names, &names);
    file_names_free(&names);
    return pushed ? 1 : lua_error(L);
}

/* real_path(path) -> the absolute path without links, or nil if there is no such file */
static int l_real_path(lua_State *L) {
    char path[FILE_PATH_MAX];
    lua_pushstring(L, file_real_path(bind_files(L), luaL_checkstring(L, 1), path) ? path : NULL);
    return 1;
}

/* clock() -> seconds of real time, by which to tell how long a file has been left alone */
static int l_clock(lua_State *L) {
    lua_pushnumber(L, clock_now());
    return 1;
}

/* Absolute, so that it still leads there after a change of folder. */
static void push_module_path(lua_State *L) {
    const Files *files = bind_files(L);
    char path[FILE_PATH_MAX] = BUILT_IN_FOLDER "/gait/core";
    if (!(files && files->built_in) && !file_of_this_binary(path))
        bind_fail(L, "cannot tell where gait.core is");
    lua_pushstring(L, path);
}

void bind_open_files(lua_State *L) {
    static const luaL_Reg functions[] = {{"file_info", l_file_info},
                                         {"read_file", bind_read_file},
                                         {"list_folder", l_list_folder},
                                         {"real_path", l_real_path},
                                         {"clock", l_clock},
                                         {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
    push_module_path(L);
    lua_setfield(L, -2, "module_path");
}
