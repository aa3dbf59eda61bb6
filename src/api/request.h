/* Asking the Lua library, in lua/gait/world/library.lua, for what only it can do. */
#pragma once

#include "api/call.h"

/* Returns the world a scripting side if it has none. Not between an enter and its leave. */
GaitStatus api_need_scripts(World *world);

/* The `arguments` and `count` of a request. */
#define ARGUMENTS(...)                                                                             \
    (const Value[]){__VA_ARGS__}, sizeof((const Value[]){__VA_ARGS__}) / sizeof(Value)

/* As world_request, and as a whole call into the world. `result` is owned, and may be NULL. If the
 * library raises an error, this returns `refusal`. */
GaitStatus api_request(World *world, GaitStatus refusal, const char *name, const Value *arguments,
                       size_t count, Value *result);

/* Calls a method of a handle that is written in Lua, and takes a description or a part of one. */
GaitStatus api_invoke(World *world, Value handle, const char *method, Value argument);

/* Returns the host what the library answers; or an empty table, from a world with no scripting
 * side.
 */
GaitStatus api_give_answer(World *world, const char *name, Value *out);
