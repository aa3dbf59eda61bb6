/* Weak tables, for the guard and for the bindings. */
#pragma once

#include <lua.h>

/* Pushes a new one. `mode` is as for __mode. */
static inline void bind_new_weak_table(lua_State *L, const char *mode) {
    lua_newtable(L);
    lua_createtable(L, 0, 1);
    lua_pushstring(L, mode);
    lua_setfield(L, -2, "__mode");
    lua_setmetatable(L, -2);
}
