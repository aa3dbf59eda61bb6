#include "script/sandbox/errors.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

static const char LIBRARY_SOURCE[] = "gait.library_source";
enum { MAX_MESSAGE_BYTES = 8000 };
enum { MAX_TRACEBACK_LINES = 12, MAX_FRAMES_SEARCHED = 200 };

bool bind_is_user_frame(lua_State *L, const lua_Debug *frame) {
    if (strcmp(frame->what, "C") == 0) return false;
    size_t length = 0;
    lua_getfield(L, LUA_REGISTRYINDEX, LIBRARY_SOURCE);
    const char *library = lua_tolstring(L, -1, &length);
    bool own = library && strncmp(frame->source, library, length) == 0;
    lua_pop(L, 1);
    return !own;
}

bool bind_find_caller(lua_State *L, lua_Debug *frame) {
    for (int level = 0; level < MAX_FRAMES_SEARCHED && lua_getstack(L, level, frame); level++)
        if (lua_getinfo(L, "Sl", frame) && bind_is_user_frame(L, frame)) return true;
    return false;
}

const char *bind_file_of(const lua_Debug *frame) {
    return frame->source[0] == '@' ? frame->source + 1 : frame->short_src;
}

static void push_position(lua_State *L) {
    lua_Debug frame;
    if (bind_find_caller(L, &frame))
        lua_pushfstring(L, "%s:%d: ", bind_file_of(&frame), frame.currentline);
    else
        lua_pushliteral(L, "");
}

_Noreturn void bind_fail(lua_State *L, const char *format, ...) {
    va_list arguments;
    luaL_checkstack(L, 4, NULL);
    push_position(L);
    va_start(arguments, format);
    lua_pushvfstring(L, format, arguments);
    va_end(arguments);
    lua_concat(L, 2);
    lua_error(L);
    abort();
}

const char *bind_push_shown(lua_State *L, int index) {
    switch (lua_type(L, index)) {
    case LUA_TNONE:
    case LUA_TNIL: return lua_pushliteral(L, "nil");
    case LUA_TSTRING: return lua_pushfstring(L, "the string '%s'", lua_tostring(L, index));
    case LUA_TNUMBER:
        if (lua_tonumber(L, index) != lua_tonumber(L, index)) return lua_pushliteral(L, "NaN");
        return luaL_tolstring(L, index, NULL);
    case LUA_TBOOLEAN: return luaL_tolstring(L, index, NULL);
    default:
        if (luaL_getmetafield(L, index, "__name") != LUA_TSTRING)
            lua_pushstring(L, luaL_typename(L, index));
        return lua_pushfstring(L, "a %s", lua_tostring(L, -1));
    }
}

_Noreturn void bind_fail_value(lua_State *L, int index, const char *what, const char *expected) {
    bind_fail(L, "%s must be %s, not %s", what, expected, bind_push_shown(L, index));
}

void bind_check_status(lua_State *L, GaitStatus status, const char *what) {
    if (status != GAIT_OK) bind_fail(L, "%s: %s", what, gait_status_text(status));
}

const char *bind_push_suggestion(lua_State *L, const char *word, int candidates) {
    Suggestion suggestion = {.word = word};
    candidates = lua_absindex(L, candidates);
    for (lua_pushnil(L); lua_next(L, candidates); lua_pop(L, 1))
        if (lua_type(L, -2) == LUA_TSTRING) suggestion_consider(&suggestion, lua_tostring(L, -2));
    return suggestion.nearest ? lua_pushfstring(L, SUGGESTION_FORMAT, suggestion.nearest)
                              : lua_pushliteral(L, "");
}

_Noreturn void bind_fail_unknown(lua_State *L, const char *noun, const char *word, int candidates) {
    bind_fail(L, "unknown %s '%s'%s", noun, word, bind_push_suggestion(L, word, candidates));
}

int bind_push_name_set(lua_State *L, const Names *names) {
    lua_createtable(L, 0, (int)names->texts.count);
    for (size_t i = 0; i < names->texts.count; i++) {
        lua_pushboolean(L, true);
        lua_setfield(L, -2, names->texts.items[i]);
    }
    return lua_gettop(L);
}

static bool names_a_line(const char *message) {
    for (const char *c = message; *c && *c != '\n'; c++) {
        size_t digits = *c == ':' ? strspn(c + 1, "0123456789") : 0;
        if (digits && c[1 + digits] == ':') return true;
    }
    return false;
}

static void push_located_message(lua_State *L) {
    lua_Debug frame;
    size_t size;
    const char *message = luaL_tolstring(L, 1, &size);
    if (size > MAX_MESSAGE_BYTES) message = lua_pushlstring(L, message, MAX_MESSAGE_BYTES);
    if (!bind_find_caller(L, &frame)) return;
    size_t length = strlen(frame.short_src);
    if (strncmp(message, frame.short_src, length) == 0 && message[length] == ':')
        lua_pushfstring(L, "%s%s", bind_file_of(&frame), message + length);
    else if (!names_a_line(message))
        lua_pushfstring(L, "%s:%d: %s", bind_file_of(&frame), frame.currentline, message);
}

int bind_describe_error(lua_State *L, lua_CFunction boundary) {
    lua_Debug frame;
    int lines = 0;
    push_located_message(L);
    if (strstr(lua_tostring(L, -1), "\nstack traceback:")) return 1;
    for (int level = 1; level < MAX_FRAMES_SEARCHED && lua_getstack(L, level, &frame); level++) {
        lua_getinfo(L, "Slnf", &frame);
        bool reached = lua_tocfunction(L, -1) == boundary;
        lua_pop(L, 1);
        if (reached || lines == MAX_TRACEBACK_LINES) break;
        if (!bind_is_user_frame(L, &frame)) continue;
        lua_pushfstring(L, "%s\n\t%s:%d%s%s",
                        lines++ ? "" : "\nstack traceback:", bind_file_of(&frame),
                        frame.currentline, frame.name ? ": in " : "", frame.name ? frame.name : "");
        lua_concat(L, 2);
    }
    return 1;
}

/* set_library(source_prefix): frames whose source starts with it are Gait's own. */
static int l_set_library(lua_State *L) {
    luaL_checkstring(L, 1);
    lua_settop(L, 1);
    lua_setfield(L, LUA_REGISTRYINDEX, LIBRARY_SOURCE);
    return 0;
}

/* caller() -> the file and line of the nearest frame that is not Gait's own, or nothing */
static int l_caller(lua_State *L) {
    lua_Debug frame;
    if (!bind_find_caller(L, &frame)) return 0;
    lua_pushstring(L, bind_file_of(&frame));
    lua_pushinteger(L, frame.currentline);
    return 2;
}

/* suggest(word, set) -> "; did you mean 'x'?" */
static int l_suggest(lua_State *L) {
    luaL_checktype(L, 2, LUA_TTABLE);
    bind_push_suggestion(L, luaL_checkstring(L, 1), 2);
    return 1;
}

/* show(value) -> how an error message refers to it */
static int l_show(lua_State *L) {
    bind_push_shown(L, 1);
    return 1;
}

static int call_upvalue(lua_State *L) {
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_insert(L, 1);
    lua_call(L, lua_gettop(L) - 1, LUA_MULTRET);
    return lua_gettop(L);
}

/* keeping_caller(fn) -> fn, but `return fn(...)` leaves the caller's frame for errors to name */
static int l_keeping_caller(lua_State *L) {
    lua_settop(L, 1);
    lua_pushcclosure(L, call_upvalue, 1);
    return 1;
}

void bind_open_errors(lua_State *L) {
    static const luaL_Reg functions[] = {{"set_library", l_set_library},
                                         {"caller", l_caller},
                                         {"suggest", l_suggest},
                                         {"show", l_show},
                                         {"keeping_caller", l_keeping_caller},
                                         {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
}
