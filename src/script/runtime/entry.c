#include "script/runtime/entry.h"

#include "world/tick.h"

/* For a frame, and for a hook's use of it. */
enum { FRAME_STACK = 2 * LUA_MINSTACK };

static int run_body(lua_State *L);

static int describe_error(lua_State *L) { return bind_describe_error(L, run_body); }

static void push_frame(Binding *binding, lua_State *L) {
    lua_getiuservalue(L, 1, VALUE_REFS);
    binding->frame = (StackFrame){L, lua_gettop(L)};
    lua_pushcfunction(L, describe_error);
}

ScriptFrame bind_push_frame(World *world) {
    Binding *binding = world->scripts;
    ScriptFrame outer = {binding->frame.L, binding->frame.refs};
    push_frame(binding, binding->caller);
    guard_enter(binding->guard, binding->caller);
    return outer;
}

static void report(lua_State *L, void *context) {
    (void)context;
    bind_push_library(L, "report");
    lua_call(L, 1, 0);
}

GaitStatus bind_pop_frame(World *world, ScriptFrame outer, bool is_outermost) {
    Binding *binding = world->scripts;
    StackFrame own = binding->frame;
    guard_leave(binding->guard, own.L);
    bool reports = is_outermost && binding->has_faults && !binding->holds_faults;
    if (is_outermost) binding->holds_faults = false;
    if (reports) binding->has_faults = false;
    GaitStatus status = reports ? bind_protect(world, report, NULL) : GAIT_OK;
    lua_rotate(own.L, own.refs, -2);
    lua_pop(own.L, 2);
    binding->frame = (StackFrame){outer.thread, outer.base};
    return status;
}

/* (arguments..., body) */
static int run_body(lua_State *L) {
    lua_CFunction body = lua_tocfunction(L, -1);
    int count = lua_gettop(L) - 1;
    luaL_checkstack(L, ENTRY_ARGUMENTS + FRAME_STACK, NULL);
    lua_settop(L, count);
    if (count < ENTRY_ARGUMENTS) lua_settop(L, ENTRY_ARGUMENTS);
    lua_pushinteger(L, count);
    push_frame(bind_binding_of(L, 1), L);
    return body(L);
}

int bind_argument_count(lua_State *L) {
    return (int)lua_tointeger(L, bind_binding_of(L, 1)->frame.refs - 1);
}

int bind_enter(lua_State *L, lua_CFunction body) {
    Binding *binding = bind_binding_of(L, 1);
    int count = lua_gettop(L);
    if (bind_is_finalizing(L))
        bind_fail(L, "a finalizer may remove things from a world, but not make this call");
    luaL_checkstack(L, count + FRAME_STACK, NULL);
    binding->caller = L;
    ScriptFrame outer = world_enter(binding->world);
    StackFrame own = binding->frame;
    lua_pushcfunction(L, run_body);
    for (int index = 1; index <= count; index++) lua_pushvalue(L, index);
    lua_pushcfunction(L, body);
    bool failed = lua_pcall(L, count + 1, LUA_MULTRET, 0) != LUA_OK;
    binding->frame = own;
    GaitStatus status = lua_checkstack(L, FRAME_STACK) ? GAIT_OK : GAIT_NO_MEMORY;
    if (status) lua_settop(L, own.refs + 2);
    if (binding->world->entries == 1) binding->holds_faults = failed;
    status = world_leave(binding->world, outer, status);
    if (failed) return lua_error(L);
    bind_check(L, status);
    return lua_gettop(L) - count;
}

typedef struct Job {
    Task *task;
    void *context;
} Job;

/* (handle, job) */
static int run_task(lua_State *L) {
    const Job *job = lua_touserdata(L, 2);
    luaL_checkstack(L, FRAME_STACK, NULL);
    push_frame(bind_binding_of(L, 1), L);
    job->task(L, job->context);
    return 0;
}

GaitStatus bind_protect(World *world, Task *task, void *context) {
    Binding *binding = world->scripts;
    StackFrame own = binding->frame;
    lua_State *L = own.L;
    lua_pushcfunction(L, run_task);
    lua_pushvalue(L, 1);
    lua_pushlightuserdata(L, &(Job){task, context});
    bool failed = lua_pcall(L, 2, 0, 0) != LUA_OK;
    binding->frame = own;
    if (!failed) return GAIT_OK;
    binding->has_raised = lua_type(L, -1) != LUA_TSTRING;
    world_fail(world, GAIT_SCRIPT, "%s",
               binding->has_raised ? gait_status_text(GAIT_SCRIPT) : lua_tostring(L, -1));
    lua_rawseti(L, own.refs, REF_RAISED);
    return GAIT_SCRIPT;
}

void bind_push_library(lua_State *L, const char *name) {
    bind_push_ref(L, REF_LIBRARY);
    lua_getfield(L, -1, name);
    lua_remove(L, -2);
    bind_push_ref(L, REF_WORLD);
    lua_getiuservalue(L, -1, VALUE_RECORD);
    lua_remove(L, -2);
}
