#include "script/values/spline.h"

#include "script/sandbox/weak_table.h"

#include <xxhash.h>

/* Its address is the registry's key for the splines that exist, by hash. */
static const char BUILT;

typedef struct SplineValue {
    uint64_t tag;
    Spline spline; /* and then its arrays */
} SplineValue;

const Spline *bind_spline_of(lua_State *L, int index) {
    return &((const SplineValue *)lua_touserdata(L, index))->spline;
}

static void push_built(lua_State *L) {
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, &BUILT) != LUA_TNIL) return;
    lua_pop(L, 1);
    bind_new_weak_table(L, "v");
    lua_pushvalue(L, -1);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &BUILT);
}

int bind_push_spline(lua_State *L, const SplineDef *def) {
    lua_Integer hash = (lua_Integer)XXH3_64bits_withSeed(
        (const char *)def->points, spline_def_bytes(def), 2u * def->closed + def->straight);
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    push_built(L);
    if (lua_rawgeti(L, -1, hash) == LUA_TNIL ||
        !spline_defs_equal(&bind_spline_of(L, -1)->def, def)) {
        lua_pop(L, 1);
        SplineValue *value =
            lua_newuserdatauv(L, offsetof(SplineValue, spline) + spline_size(def), 0);
        value->tag = TAG_BASE + TAG_SPLINE;
        spline_build(def, &value->spline);
        luaL_setmetatable(L, tag_names[TAG_SPLINE]);
        lua_pushvalue(L, -1);
        lua_rawseti(L, -3, hash);
    }
    lua_remove(L, -2);
    return 1;
}
