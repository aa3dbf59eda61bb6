#include "script/runtime/entry.h"

#include "script/values/values.h"

static int run_body(lua_State *L);

static int describe_error(lua_State *L) { return bind_describe_error(L, run_body); }

static int run_body(lua_State *L) {
    Binding *binding = ((Handle *)lua_touserdata(L, 1))->binding;
    EntryFrame *frame = &binding->frame;
    frame->arguments = lua_gettop(L);
    int top = frame->arguments < ENTRY_ARGUMENTS ? ENTRY_ARGUMENTS : frame->arguments;
    luaL_checkstack(L, top + LUA_MINSTACK, NULL);
    lua_settop(L, top);
    lua_getiuservalue(L, 1, VALUE_WORLD);
    lua_getiuservalue(L, top + 1, VALUE_INSTANCES);
    lua_getiuservalue(L, top + 1, VALUE_CODE);
    lua_pushcfunction(L, describe_error);
    frame->instances = top + 2;
    frame->code = top + 3;
    frame->handler = top + 4;
    int results = frame->body(L);
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    if (binding->entries == 1) world_settle(binding->world);
    return results;
}

static void report_faults(lua_State *L, Binding *binding, int handle) {
    binding->has_faults = false;
    luaL_checkstack(L, 4, NULL);
    bind_push_world_value(L, handle, VALUE_CODE);
    lua_rawgeti(L, -1, CODE_REPORT);
    bind_push_world_value(L, handle, VALUE_RECORD);
    lua_call(L, 1, 0);
    lua_pop(L, 1);
}

int bind_enter(lua_State *L, lua_CFunction body) {
    Binding *binding = ((Handle *)lua_touserdata(L, 1))->binding;
    World *world = binding->world;
    EntryFrame outer = binding->frame;
    int nested_starts = world->nested_starts;

    /* The stack becomes: the handle, which keeps the world alive; run_body; all the arguments. */
    lua_pushvalue(L, 1);
    lua_pushcfunction(L, run_body);
    lua_rotate(L, 1, 2);
    guard_enter(binding->guard, L);
    binding->entries++;
    binding->frame = (EntryFrame){.L = L, .body = body};
    int status = lua_pcall(L, lua_gettop(L) - 2, LUA_MULTRET, 0);
    binding->frame = outer;
    binding->entries--;
    guard_leave(binding->guard, L);

    if (status != LUA_OK) {
        /* The error may have come through the simulation, if memory ran out in a hook. */
        world->nested_starts = nested_starts;
        if (!binding->entries) world->ticking = false;
        if (!binding->entries) world->events.count = 0;
        return lua_error(L);
    }
    if (!binding->entries && binding->has_faults) report_faults(L, binding, 1);
    return lua_gettop(L) - 1;
}

void bind_check_between_ticks(lua_State *L, const Binding *binding, const char *what) {
    if (binding->callbacks || binding->world->ticking)
        bind_fail(L, "%s cannot be called from inside a callback", what);
}

void bind_set_script(const Binding *binding, Script *script, int self, int code,
                     uint32_t callbacks) {
    const EntryFrame *frame = &binding->frame;
    const void *identity = lua_topointer(frame->L, self);
    if (identity != script->identity) {
        if (script->identity) luaL_unref(frame->L, frame->instances, script->self);
        *script = (Script){.identity = identity};
        if (!identity) return;
        lua_pushvalue(frame->L, self);
        script->self = luaL_ref(frame->L, frame->instances);
        if (lua_istable(frame->L, self) && lua_getmetatable(frame->L, self)) {
            script->metatable = lua_topointer(frame->L, -1);
            lua_pop(frame->L, 1);
        }
    }
    script->code = code;
    script->callbacks = identity ? callbacks : 0;
}

/* Copies an entry's arguments from `first` on to the top, and gives how many. */
static int push_arguments(lua_State *L, int first) {
    int last = bind_check_binding(L, 1)->frame.arguments;
    for (int index = first; index <= last; index++) lua_pushvalue(L, index);
    return last - first + 1;
}

/* enter(world, fn, ...) -> fn(...), as one entry: faults and events wait until it is over */
static int enter(lua_State *L) {
    int base = lua_gettop(L);
    lua_call(L, push_arguments(L, 2) - 1, LUA_MULTRET);
    return lua_gettop(L) - base;
}
ENTRY(enter, TAG_WORLD)

/* protect(world, seconds, fn, ...) -> true and fn's results; or false, a message, and whether it
 * ran away. `seconds` is nil for a callback's usual allowance. */
static int protect(lua_State *L) {
    double seconds = luaL_optnumber(L, 2, CALLBACK_SECONDS);
    int base = lua_gettop(L);
    lua_pushboolean(L, true);
    Outcome outcome =
        bind_call(bind_check_binding(L, 1), push_arguments(L, 3) - 1, LUA_MULTRET, seconds);
    if (outcome == OUTCOME_DONE) return lua_gettop(L) - base;
    if (outcome == OUTCOME_INTERRUPTED) return lua_error(L);
    lua_pushboolean(L, false);
    lua_insert(L, -2);
    lua_pushboolean(L, outcome == OUTCOME_RAN_AWAY);
    return 3;
}
ENTRY(protect, TAG_WORLD)

/* in_callback(world) -> whether changes to its lists have to wait */
static int l_in_callback(lua_State *L) {
    return bind_push_boolean(L, bind_check_binding(L, 1)->callbacks > 0);
}

/* check_between_ticks(world, what) */
static int l_check_between_ticks(lua_State *L) {
    bind_check_between_ticks(L, bind_check_binding(L, 1), luaL_checkstring(L, 2));
    return 0;
}

/* note_fault(world): the outermost entry is to end by calling the report hook */
static int l_note_fault(lua_State *L) {
    bind_check_binding(L, 1)->has_faults = true;
    return 0;
}

/* want_stage(world, stage, wanted) */
static int l_want_stage(lua_State *L) {
    static const char *const stages[STAGE_COUNT + 1] = {"begin", "look", "place", "settle", NULL};
    World *world = bind_check_world(L, 1);
    uint32_t bit = 1u << luaL_checkoption(L, 2, NULL, stages);
    world->wanted_stages = (world->wanted_stages & ~bit) | (lua_toboolean(L, 3) ? bit : 0);
    return 0;
}

void bind_open_entry(lua_State *L) {
    static const luaL_Reg functions[] = {{"enter", l_enter},
                                         {"protect", l_protect},
                                         {"in_callback", l_in_callback},
                                         {"check_between_ticks", l_check_between_ticks},
                                         {"note_fault", l_note_fault},
                                         {"want_stage", l_want_stage},
                                         {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
}
