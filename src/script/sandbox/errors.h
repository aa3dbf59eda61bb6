/* Errors that point at the user's line, however many of Gait's own functions lie between. */
#pragma once

#include "base/names.h"
#include "gait/types.h"

#include <lauxlib.h>

/* Whether a frame, with its "S" fields filled in, is Lua that Gait's own library did not write. */
bool bind_is_user_frame(lua_State *L, const lua_Debug *frame);

/* Of such a frame, in full: Lua's short_src cuts a long path short. */
const char *bind_file_of(const lua_Debug *frame);

/* The nearest such frame, with its line. */
bool bind_find_caller(lua_State *L, lua_Debug *frame);

/* Takes the format of lua_pushfstring. */
_Noreturn void bind_fail(lua_State *L, const char *format, ...);

/* Returns how a message refers to a value. It pushes that, and may push more beneath it. */
const char *bind_push_shown(lua_State *L, int index);

/* "WHAT must be EXPECTED, not" the value at `index`. */
_Noreturn void bind_fail_value(lua_State *L, int index, const char *what, const char *expected);

/* "unknown NOUN 'word'", with the nearest string key of the table at `candidates`. */
_Noreturn void bind_fail_unknown(lua_State *L, const char *noun, const char *word, int candidates);

void bind_check_status(lua_State *L, GaitStatus status, const char *what);

/* Pushes and gives "; did you mean 'x'?", or "" if the table has no string key. */
const char *bind_push_suggestion(lua_State *L, const char *word, int candidates);

/* Pushes a table with the names as its keys, and gives its index. */
int bind_push_name_set(lua_State *L, const Names *names);

/* A message handler: gives the error as text, with the user's frames up to a call of `boundary`. */
int bind_describe_error(lua_State *L, lua_CFunction boundary);

void bind_open_errors(lua_State *L);
