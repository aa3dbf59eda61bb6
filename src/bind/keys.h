/* One fixed order for a table's keys: booleans, numbers, strings, then handles by kind and id. */
#pragma once

#include <lua.h>

enum { FEW_KEYS = 32 };

typedef struct SortedKey {
    int rank, index; /* its kind, and its place on the stack */
    lua_Number number;
    lua_Integer whole; /* tells apart integers that round to one number */
    const char *text;
    size_t length;
} SortedKey;

typedef struct SortedKeys {
    SortedKey *keys;
    int count;
    SortedKey few[FEW_KEYS];
} SortedKeys;

/* Pushes the keys of the table at `table`, other than the integers from 1 to `skipped`, and lists
 * them in order. Raises on a key that has no fixed place, such as a table. */
void bind_sort_keys(lua_State *L, int table, lua_Integer skipped, SortedKeys *sorted);
