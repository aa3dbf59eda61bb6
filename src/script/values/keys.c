#include "script/values/keys.h"

#include "script/values/handle.h"
#include "script/values/open.h"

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
    SortedKey key = {.index = index, .text = ""};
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

/* Most tables have a handful of keys, for which qsort's set-up costs more than the sorting. */
static void sort_few(SortedKey *keys, int count) {
    for (int next = 1; next < count; next++) {
        SortedKey key = keys[next];
        int place = next;
        for (; place > 0 && compare(&key, &keys[place - 1]) < 0; place--)
            keys[place] = keys[place - 1];
        keys[place] = key;
    }
}

static bool is_in_list(lua_State *L, int key, lua_Integer length) {
    return length > 0 && lua_isinteger(L, key) && lua_tointeger(L, key) >= 1 &&
           lua_tointeger(L, key) <= length;
}

void bind_sort_keys(lua_State *L, int table, SortedKeys *sorted) {
    lua_Integer length = 0;
    for (; lua_rawgeti(L, table, length + 1) != LUA_TNIL; length++) lua_pop(L, 1);
    int first = lua_gettop(L), count = 0; /* the nil that ended the list starts the traversal */
    while (lua_next(L, table)) {
        if (is_in_list(L, -2, length)) {
            lua_pop(L, 1);
            continue;
        }
        lua_copy(L, -2, -1);
        if (count++ % FEW_KEYS == 0)
            luaL_checkstack(L, FEW_KEYS + LUA_MINSTACK, "a table has too many keys");
    }
    sorted->length = length;
    sorted->count = count;
    sorted->others = count <= FEW_KEYS ? sorted->few
                                       : lua_newuserdatauv(L, (size_t)count * sizeof(SortedKey), 0);
    for (int i = 0; i < count; i++) sorted->others[i] = describe(L, first + i);
    if (count <= FEW_KEYS)
        sort_few(sorted->others, count);
    else
        qsort(sorted->others, (size_t)count, sizeof(SortedKey), compare);
}

/* sorted_keys(table) -> its keys as a list, in their fixed order */
static int l_sorted_keys(lua_State *L) {
    SortedKeys sorted;
    if (!lua_istable(L, 1)) bind_fail_value(L, 1, "what is iterated over", "a table");
    lua_settop(L, 1);
    bind_sort_keys(L, 1, &sorted);
    lua_createtable(L, (int)sorted.length + sorted.count, 0);
    for (lua_Integer i = 1; i <= sorted.length; i++) {
        lua_pushinteger(L, i);
        lua_rawseti(L, -2, i);
    }
    for (int i = 0; i < sorted.count; i++) {
        lua_pushvalue(L, sorted.others[i].index);
        lua_rawseti(L, -2, sorted.length + i + 1);
    }
    return 1;
}

void bind_open_keys(lua_State *L) {
    lua_pushcfunction(L, l_sorted_keys);
    lua_setfield(L, -2, "sorted_keys");
}
