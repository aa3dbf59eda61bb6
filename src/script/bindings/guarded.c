/* The library's own ways into a world, and to call scripts' functions. */
#include "script/bindings/open.h"
#include "script/runtime/calls.h"
#include "script/runtime/entry.h"
#include "script/runtime/self_table.h"
#include "script/values/values.h"
#include "world/objects/changes.h"
#include "world/tick.h"

/* Copies an entry's arguments from `first` onward to the top, and returns how many. */
static int push_arguments(lua_State *L, int first) {
    int last = bind_argument_count(L);
    luaL_checkstack(L, last + 2 * LUA_MINSTACK, NULL);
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
    Binding *binding = bind_binding_of(L, 1);
    double seconds = luaL_optnumber(L, 2, CALLBACK_SECONDS);
    int base = lua_gettop(L);
    lua_pushboolean(L, true);
    Outcome outcome =
        bind_call(binding, binding->world->acting, push_arguments(L, 3) - 1, LUA_MULTRET, seconds);
    if (outcome == OUTCOME_DONE) return lua_gettop(L) - base;
    if (outcome == OUTCOME_INTERRUPTED) return lua_error(L);
    lua_pushboolean(L, false);
    lua_insert(L, -2);
    lua_pushboolean(L, outcome == OUTCOME_RAN_AWAY);
    return 3;
}
ENTRY(protect, TAG_WORLD)

/* call(self, fn, ...) -> fn(self, ...), as one of that script's callbacks; or nothing, if it is
 * suspended before or by this */
static int call(lua_State *L) {
    Binding *binding = bind_binding_of(L, 1);
    SelfOwner owned = bind_check_self(L, 2);
    if (owned.instance->suspended) return 0;
    int base = lua_gettop(L);
    lua_pushvalue(L, 3);
    lua_pushvalue(L, 2);
    Outcome outcome = bind_call(binding, owned.character, 1 + push_arguments(L, 4), LUA_MULTRET,
                                CALLBACK_SECONDS);
    if (outcome != OUTCOME_DONE) bind_fault(binding, owned.character, owned.instance, outcome);
    return lua_gettop(L) - base;
}

static int l_call(lua_State *L) {
    luaL_argcheck(L, bind_insert_world(L), 1, "not a script's self");
    return bind_enter(L, call);
}

/* in_callback(world) -> whether changes to its lists have to wait; and whether some characters are
 * being stepped alone, so that changes to anything else are to be dropped */
static int l_in_callback(lua_State *L) {
    const World *world = bind_check_world(L, 1);
    return bind_push_boolean(L, world->callbacks > 0) +
           bind_push_boolean(L, world->isolated != NULL);
}

/* check_between_ticks(world, what) */
static int l_check_between_ticks(lua_State *L) {
    bind_check(L, world_check_between_ticks(bind_check_world(L, 1), luaL_checkstring(L, 2)));
    return 0;
}

/* note_fault(world): the outermost entry is to end by calling the library's `report` */
static int l_note_fault(lua_State *L) {
    bind_check_binding(L, 1)->has_faults = true;
    return 0;
}

/* defer(world): the library's `make_changes` is to be called at the end of the phase */
static int l_defer(lua_State *L) {
    bind_check(L, change_by_library(bind_check_world(L, 1)));
    return 0;
}

/* take_back_changes(world): those that the last call asked for */
static int l_take_back_changes(lua_State *L) {
    changes_cancel(bind_check_world(L, 1));
    return 0;
}

void bind_open_guarded(lua_State *L) {
    static const luaL_Reg functions[] = {{"enter", l_enter},
                                         {"protect", l_protect},
                                         {"call", l_call},
                                         {"in_callback", l_in_callback},
                                         {"check_between_ticks", l_check_between_ticks},
                                         {"note_fault", l_note_fault},
                                         {"defer", l_defer},
                                         {"take_back_changes", l_take_back_changes},
                                         {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
}
