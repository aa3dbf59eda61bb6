/* Reads tables that the library has built and checked. Each works on the table on top of the
 * stack, and leaves the stack as it was. */
#pragma once

#include <lua.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

double record_number(lua_State *L, const char *key, double otherwise);
bool record_flag(lua_State *L, const char *key);

/* Lua's index, counted from 0; -1 where there is none. */
int32_t record_index(lua_State *L, const char *key);

/* NULL where there is none. It lasts as long as the table holds it. */
const char *record_text(lua_State *L, const char *key);

/* Of the list at `key`; 0 where there is none. */
size_t record_count(lua_State *L, const char *key);

/* The one exception: pushes an item, counted from 0, of the list at `key`. */
void record_push_item(lua_State *L, const char *key, size_t index);
