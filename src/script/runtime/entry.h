/* Entering a world's scripts from Lua, and the hooks by which the simulation then calls them. */
#pragma once

#include "script/runtime/probe.h"

/* The first slots of a world's code table: the library's hooks, in the order it gives them. */
enum {
    CODE_STAGES = 1,                        /* (record), one for each Stage */
    CODE_EVENT = CODE_STAGES + STAGE_COUNT, /* (record, character id, name, payload, cut, ...) */
    CODE_TOGGLED,                           /* (self) */
    CODE_FAULT,                             /* (self, message, ran away) */
    CODE_REPORT, /* (record): tells the caller of faults, and may raise */
    CODE_REASON, /* not a hook: what came after the last refusal by can_start or can_stop */
};

/* Runs `body` with the guard in place, so that it may use the simulation's hooks. Argument 1 is a
 * live handle. The body sees at least ENTRY_ARGUMENTS arguments, and above them values that it must
 * leave alone. The outermost entry then settles the world and reports faults. */
int bind_enter(lua_State *L, lua_CFunction body);
#define ENTRY_ARGUMENTS 6

/* Defines l_NAME, which runs NAME as an entry. */
#define ENTRY(name, tag)                                                                           \
    static int l_##name(lua_State *L) {                                                            \
        bind_check_handle(L, 1, tag);                                                              \
        return bind_enter(L, name);                                                                \
    }

/* Raises inside a callback, where `what` would pull the world out from under the tick. */
void bind_check_between_ticks(lua_State *L, const Binding *binding, const char *what);

/* Calls a script inside an entry, as lua_pcall does. */
static inline Outcome bind_call(Binding *binding, int arguments, int results, double seconds) {
    if (binding->probed) return probe_call(binding, arguments, results, seconds);
    const EntryFrame *frame = &binding->frame;
    binding->callbacks++;
    Outcome outcome =
        guard_call(binding->guard, frame->L, arguments, results, frame->handler, seconds);
    binding->callbacks--;
    return outcome;
}

Hooks bind_hooks(Binding *binding);

/* Inside an entry: points `script` at the instance `self` (nil for none), whose callbacks are in
 * the code table from `code` on. */
void bind_set_script(const Binding *binding, Script *script, int self, int code,
                     uint32_t callbacks);

void bind_open_entry(lua_State *L);
