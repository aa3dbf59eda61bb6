#include "api/scripting.h"

#include "api/embedding.h"
#include "api/library.h"
#include "navigation/navigation.h"
#include "physics/physics.h"
#include "script/bindings/world.h"
#include "script/values/encode.h"
#include "script/values/values.h"
#include "world/scripts/archetypes.h"

const PhysicsHooks *const library_physics = &jolt_physics;
const NavigationHooks *const library_navigation = &navigation_hooks;

typedef struct Attaching {
    World *world;
    const GaitWorldDef *def;
    const char *const *scene;
} Attaching;

static void push_list(lua_State *L, const char *const *texts) {
    lua_newtable(L);
    for (int i = 0; texts && texts[i]; i++) {
        lua_pushstring(L, texts[i]);
        lua_rawseti(L, -2, i + 1);
    }
}

static void set_list(lua_State *L, const char *key, const char *const *texts) {
    push_list(L, texts);
    lua_setfield(L, -2, key);
}

/* (attaching) -> the world's handle */
static int attach(lua_State *L) {
    const Attaching *attaching = lua_touserdata(L, 1);
    lua_getglobal(L, "require");
    lua_pushliteral(L, "gait");
    lua_call(L, 1, 1);
    lua_getfield(L, -1, attaching->scene ? "load" : "world");
    if (attaching->scene) lua_pushstring(L, *attaching->scene);
    lua_newtable(L);
    bind_set_integer(L, "seed", (lua_Integer)attaching->world->state.random);
    if (attaching->def) {
        set_list(L, "scripts", attaching->def->scripts);
        set_list(L, "mods", attaching->def->mods);
        bind_set_text(L, "project", attaching->def->project);
        bind_set_text(L, "rig", attaching->def->rig);
        const char *tuning = attaching->def->tuning;
        if (tuning && !*tuning)
            bind_set_boolean(L, "tuning", false);
        else
            bind_set_text(L, "tuning", tuning);
    }
    bind_set_boolean(L, "keep_models", attaching->world->embedding->keeps_models);
    bind_lend_world(L, attaching->world);
    lua_call(L, attaching->scene ? 2 : 1, 1);
    return 1;
}

/* Forgets every reference into the state, of which a world that has loaded no script has only
 * these. */
static void detach(World *world, lua_State *L) {
    world->hooks = NULL;
    world->scripts = NULL;
    world->motor.record = world->motor.preset.table = 0;
    for (size_t i = 0; i < world->archetypes.count; i++) world->archetypes.items[i]->record = 0;
    value_free(&world->scopes);
    archetypes_invalidate(world);
    library_close(L);
}

static GaitStatus fail_with_raised(World *world, lua_State *L, int outcome) {
    GaitStatus status = outcome == LUA_ERRMEM ? GAIT_NO_MEMORY : GAIT_SCRIPT;
    bool has_text = lua_type(L, -1) == LUA_TSTRING;
    return world_fail(world, status, "%s",
                      has_text ? lua_tostring(L, -1) : gait_status_text(status));
}

/* From then on the world's handle is all that is on the state's stack, between calls. */
GaitStatus scripting_attach(World *world, const GaitWorldDef *def, const char *const *scene) {
    lua_State *L = library_open(&world->embedding->files, &world->embedding->log);
    if (!L) return GAIT_NO_MEMORY;
    lua_pushcfunction(L, attach);
    lua_pushlightuserdata(L, &(Attaching){world, def, scene});
    int outcome = lua_pcall(L, 1, 1, 0);
    if (outcome == LUA_OK && lua_checkstack(L, 4 * LUA_MINSTACK)) {
        ((Binding *)world->scripts)->caller = L;
        return GAIT_OK;
    }
    GaitStatus status = fail_with_raised(world, L, outcome == LUA_OK ? LUA_ERRMEM : outcome);
    detach(world, L);
    return status;
}

void scripting_detach(World *world) {
    if (world->scripts) detach(world, ((Binding *)world->scripts)->caller);
}

typedef struct Checking {
    const char *paths[2];
    Value *findings;
} Checking;

/* (checking) */
static int check(lua_State *L) {
    const Checking *checking = lua_touserdata(L, 1);
    lua_getglobal(L, "require");
    lua_pushliteral(L, "gait.check");
    lua_call(L, 1, 1);
    lua_getfield(L, -1, "paths");
    push_list(L, checking->paths);
    lua_call(L, 1, 1);
    Value found;
    const char *obstacle = bind_to_plain(L, -1, (Encoder){0}, &found);
    if (obstacle) return luaL_error(L, "a finding holds %s", obstacle);
    if (value_copy(&found, checking->findings)) return luaL_error(L, "not enough memory");
    return 0;
}

GaitStatus scripting_check(World *world, const char *path, Value *findings) {
    lua_State *L = library_open(&world->embedding->files, &(GaitLog){0});
    if (!L) return GAIT_NO_MEMORY;
    lua_pushcfunction(L, check);
    lua_pushlightuserdata(L, &(Checking){{path, NULL}, findings});
    int outcome = lua_pcall(L, 1, 0, 0);
    GaitStatus status = outcome == LUA_OK ? GAIT_OK : fail_with_raised(world, L, outcome);
    library_close(L);
    return status;
}
