#include "script/runtime/hooks.h"

#include "script/assets/animator.h"
#include "script/runtime/calls.h"
#include "script/runtime/entry.h"
#include "script/runtime/self_table.h"
#include "script/runtime/state.h"
#include "script/values/decode.h"
#include "script/values/encode.h"

static lua_State *state_of(const World *world) {
    return ((const Binding *)world->scripts)->frame.L;
}

typedef struct InstanceTask {
    Character *character;
    Instance *instance;
    const Value *old_defaults;
} InstanceTask;

static void refresh_task(lua_State *L, void *context) {
    const InstanceTask *task = context;
    self_refresh(L, task->character, task->instance);
}

static void refresh(World *world, Character *character, Instance *instance) {
    world_defer_failure(
        world, bind_protect(world, refresh_task, &(InstanceTask){character, instance, NULL}));
}

static void upgrade_task(lua_State *L, void *context) {
    const InstanceTask *task = context;
    const Instance *instance = task->instance;
    const Value *defaults = instance ? instance_script(instance)->state
                                     : value_get(&task->character->archetype->parts, "shared");
    Value before = gait_table(value_table(task->old_defaults)),
          after = gait_table(value_table(defaults));
    if (value_equal(&before, &after)) return;
    bind_push_library(L, "adopt");
    bind_push_ref(L, instance ? instance->self.reference : task->character->scripted.shared);
    bind_push_value(L, &before);
    bind_push_value(L, &after);
    lua_call(L, 4, 0);
}

static void upgrade(World *world, Character *character, Instance *instance,
                    const Value *old_defaults) {
    world_defer_failure(world, bind_protect(world, upgrade_task,
                                            &(InstanceTask){character, instance, old_defaults}));
}

static void retire_task(lua_State *L, void *context) {
    const InstanceTask *task = context;
    self_stash(L, task->character, task->instance);
}

static void retire_self(World *world, Character *character, Instance *instance) {
    world_defer_failure(
        world, bind_protect(world, retire_task, &(InstanceTask){character, instance, NULL}));
    self_release(state_of(world), instance);
}

static void invalidate_task(lua_State *L, void *identity) { bind_track_removed(L, identity); }

static void invalidate_handle(World *world, Identity *identity) {
    world_defer_failure(world, bind_protect(world, invalidate_task, identity));
    bind_invalidate_handle(state_of(world), identity);
    identity->handle = 0;
}

typedef struct HandleRestore {
    Value object;
    Identity *identity;
} HandleRestore;

static void restore_handle_task(lua_State *L, void *context) {
    const HandleRestore *revival = context;
    bind_restore_handle(L, revival->object, revival->identity);
}

static void restore_handle(World *world, Value object, Identity *identity) {
    world_defer_failure(
        world, bind_protect(world, restore_handle_task, &(HandleRestore){object, identity}));
}

static void release(World *world, int32_t reference) { bind_unref(state_of(world), reference); }

typedef struct SurfaceFetch {
    const BodyInfo *info;
    bool lenient;
    Value *surface;
} SurfaceFetch;

static void fetch_surface_task(lua_State *L, void *context) {
    const SurfaceFetch *fetching = context;
    Encoder options = {.binding = bind_binding_of(L, 1),
                       .leniency = fetching->lenient ? LENIENCY_FALSE : LENIENCY_NONE};
    Value surface;
    bind_push_ref(L, fetching->info->surface);
    const char *obstacle = bind_to_plain(L, -1, options, &surface);
    if (obstacle)
        bind_fail(L,
                  "the world cannot be saved: a body's surface holds %s, which is not plain data",
                  obstacle);
    *fetching->surface = surface;
    *(Value *)lua_touserdata(L, -1) = NIL;
}

static GaitStatus fetch_surface(World *world, BodyInfo *info, bool lenient, Value *surface) {
    return bind_protect(world, fetch_surface_task, &(SurfaceFetch){info, lenient, surface});
}

typedef struct ArchetypeBuild {
    Archetype *archetype;
    const char *name;
    Kind kind;
} ArchetypeBuild;

/* From the table on top of the stack, which it pops: { script, source = a preset's or nil }. */
static void add_preset(lua_State *L, Archetype *archetype) {
    World *world = bind_world_of(L, 1);
    int table = lua_gettop(L);
    lua_getfield(L, table, "script");
    Script *script = bind_check_script(L, table + 1);
    lua_getfield(L, table, "source");
    Value source = bind_take_plain(L, table + 2, "a script's values");
    bind_check(L,
               archetype_add_preset(archetype, script, source, &world->names, world_error(world)));
    lua_settop(L, table - 1);
}

/* The library gives a record, with `presets`, `parts` and any `animator`. */
static void archetype_task(lua_State *L, void *context) {
    const ArchetypeBuild *build = context;
    Archetype *archetype = build->archetype;
    bind_push_library(L, "build_archetype");
    bind_push_value(L, &archetype->description);
    lua_pushstring(L, build->name);
    lua_call(L, 3, 1);
    int record = lua_gettop(L);
    lua_pushvalue(L, record);
    archetype->record = bind_ref(L);
    lua_getfield(L, record, "presets");
    for (lua_Integer i = 1; lua_rawgeti(L, record + 1, i) != LUA_TNIL; i++)
        add_preset(L, archetype);
    if (lua_getfield(L, record, "animator") != LUA_TNIL) {
        const BoundAnimator *bound = bind_check_animator(L, -1);
        archetype->animator = &bound->animator;
        archetype->model = bound->model;
    }
    lua_getfield(L, record, "parts");
    Value parts = bind_take_plain(L, lua_gettop(L), "a character");
    bind_check(L, archetype_finish(archetype, parts, world_error(bind_world_of(L, 1))));
}

static GaitStatus make_archetype(World *world, Archetype *archetype, const char *name) {
    return bind_protect(world, archetype_task,
                        &(ArchetypeBuild){.archetype = archetype, .name = name});
}

static void load_mode_task(lua_State *L, void *context) {
    const ArchetypeBuild *build = context;
    bind_push_library(L, "load_mode");
    bind_push_ref(L, build->archetype->record);
    lua_pushstring(L, kind_names[build->kind]);
    lua_pushstring(L, build->name);
    lua_call(L, 4, 1);
    add_preset(L, build->archetype);
}

static GaitStatus add_mode(World *world, Archetype *archetype, Kind kind, const char *key) {
    return bind_protect(world, load_mode_task, &(ArchetypeBuild){archetype, key, kind});
}

typedef struct Request {
    const char *name;
    const Value *arguments;
    size_t count;
    Value *result;
} Request;

static void request_task(lua_State *L, void *context) {
    const Request *request = context;
    luaL_checkstack(L, (int)request->count + LUA_MINSTACK, "too many arguments");
    bind_push_library(L, request->name);
    for (size_t i = 0; i < request->count; i++) bind_push_value(L, &request->arguments[i]);
    lua_call(L, 1 + (int)request->count, 1);
    if (request->result) *request->result = bind_take_plain(L, lua_gettop(L), "the result");
}

static GaitStatus request(World *world, const char *name, const Value *arguments, size_t count,
                          Value *result) {
    return bind_protect(world, request_task, &(Request){name, arguments, count, result});
}

static void pause_guard(World *world, bool paused) {
    guard_pause_for_cache(((const Binding *)world->scripts)->guard, paused);
}

const Hooks lua_hooks = {
    .enter = bind_push_frame,
    .leave = bind_pop_frame,
    .pause = pause_guard,
    .movement = bind_call_movement,
    .ability = bind_call_ability,
    .call = bind_call_other,
    .handle_event = bind_handle_event,
    .observe = bind_observe,
    .phase_fault = bind_phase_fault,
    .refresh = refresh,
    .upgrade = upgrade,
    .retire_self = retire_self,
    .invalidate_handle = invalidate_handle,
    .restore_handle = restore_handle,
    .release = release,
    .save_state = bind_save_state,
    .load_state = bind_load_state,
    .fetch_surface = fetch_surface,
    .archetype = make_archetype,
    .load_mode = add_mode,
    .request = request,
};
