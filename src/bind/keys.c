#include "bind/keys.h"

#include "bind/handle.h"

#include <stdlib.h>
#include <string.h>

enum { RANK_BOOLEAN, RANK_NUMBER, RANK_STRING, RANK_FIRST_HANDLE };

#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

static int compare(const void *left, const void *right) {
    const SortedKey *a = left, *b = right;
    if (a->rank != b->rank) return ORDER(a->rank, b->rank);
    if (a->rank != RANK_STRING)
        return a->number != b->number ? ORDER(a->number, b->number) : ORDER(a->whole, b->whole);
    int order = memcmp(a->text, b->text, a->length < b->length ? a->length : b->length);
    return order ? order : ORDER(a->length, b->length);
}

static SortedKey describe(lua_State *L, int index) {
    SortedKey key = {.index = index};
    switch (lua_type(L, index)) {
    case LUA_TBOOLEAN: key.whole = lua_toboolean(L, index); return key;
    case LUA_TNUMBER:
        key.rank = RANK_NUMBER;
        key.number = lua_tonumber(L, index);
        key.whole = lua_tointeger(L, index);
        return key;
    case LUA_TSTRING:
        key.rank = RANK_STRING;
        key.text = lua_tolstring(L, index, &key.length);
        return key;
    default: break;
    }
    Tag tag = bind_tag_of(L, index);
    if (tag > TAG_CAMERA)
        bind_fail_value(L, index, "a key, to have a fixed order,",
                        "a string, number, boolean or handle");
    key.rank = RANK_FIRST_HANDLE + (int)tag;
    key.whole = ((const Handle *)lua_touserdata(L, index))->id;
    return key;
}

void bind_sort_keys(lua_State *L, int table, lua_Integer skipped, SortedKeys *sorted) {
    int first = lua_gettop(L) + 1;
    for (lua_pushnil(L); lua_next(L, table);) {
        lua_pop(L, 1);
        if (lua_isinteger(L, -1) && lua_tointeger(L, -1) >= 1 && lua_tointeger(L, -1) <= skipped)
            continue;
        luaL_checkstack(L, LUA_MINSTACK, "a table has too many keys");
        lua_pushvalue(L, -1);
    }
    sorted->count = lua_gettop(L) + 1 - first;
    sorted->keys = sorted->count <= FEW_KEYS
                       ? sorted->few
                       : lua_newuserdatauv(L, (size_t)sorted->count * sizeof(SortedKey), 0);
    for (int i = 0; i < sorted->count; i++) sorted->keys[i] = describe(L, first + i);
    qsort(sorted->keys, (size_t)sorted->count, sizeof(SortedKey), compare);
}
