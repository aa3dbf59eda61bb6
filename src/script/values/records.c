#include "script/values/records.h"

double record_number(lua_State *L, const char *key, double otherwise) {
    double number = lua_getfield(L, -1, key) == LUA_TNUMBER ? lua_tonumber(L, -1) : otherwise;
    lua_pop(L, 1);
    return number;
}

bool record_flag(lua_State *L, const char *key) {
    lua_getfield(L, -1, key);
    bool flag = lua_toboolean(L, -1);
    lua_pop(L, 1);
    return flag;
}

int32_t record_index(lua_State *L, const char *key) {
    return (int32_t)record_number(L, key, 0) - 1;
}

const char *record_text(lua_State *L, const char *key) {
    const char *text = lua_getfield(L, -1, key) == LUA_TSTRING ? lua_tostring(L, -1) : NULL;
    lua_pop(L, 1);
    return text;
}

size_t record_count(lua_State *L, const char *key) {
    size_t count = lua_getfield(L, -1, key) == LUA_TTABLE ? lua_rawlen(L, -1) : 0;
    lua_pop(L, 1);
    return count;
}

void record_push_item(lua_State *L, const char *key, size_t index) {
    lua_getfield(L, -1, key);
    lua_rawgeti(L, -1, (lua_Integer)index + 1);
    lua_remove(L, -2);
}
