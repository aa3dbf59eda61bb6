/* One fixed order for a table's keys: booleans, numbers, strings, then handles by kind and id. */
#pragma once

#include <lua.h>

enum { FEW_KEYS = 32 };

typedef struct SortedKey {
    int rank, index; /* its kind, and its place on the stack */
    const char *text;
    size_t length;
    lua_Number number;
    lua_Integer whole; /* tells apart integers that round to one number */
} SortedKey;

/* The integers from 1 to `length`, and then `count` others. */
typedef struct SortedKeys {
    lua_Integer length;
    SortedKey *others;
    int count;
    SortedKey few[FEW_KEYS];
} SortedKeys;

/* Lists the keys of the table at `table`, and pushes the others. Raises on a key that has no fixed
 * place, such as a table. */
void bind_sort_keys(lua_State *L, int table, SortedKeys *sorted);
