/* Stops a script that runs away in time or memory. There is one guard for each Lua state.
 *
 * Nothing slows a script while all is well: Lua's hook is set only once a call is overdue. */
#pragma once

#include <lua.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct Guard Guard;

typedef enum Outcome {
    OUTCOME_DONE,
    OUTCOME_FAILED,
    OUTCOME_RAN_AWAY,
    OUTCOME_INTERRUPTED, /* a call further out ran away, and this one is not to blame */
} Outcome;

#define CALLBACK_SECONDS 0.4

Guard *guard_of(lua_State *L);

/* Put the scripts' allocator, string methods, floating-point mode and locale in place, and the
 * caller's back. They nest. */
void guard_enter(Guard *guard, lua_State *L);
void guard_leave(Guard *guard, lua_State *L);

/* lua_pcall, between guard_enter and guard_leave. A call made inside another shares its time. */
Outcome guard_call(Guard *guard, lua_State *L, int arguments, int results, int handler,
                   double seconds);

/* Around work that is Gait's own and may be long, such as reading a model. It must not raise. */
void guard_pause(Guard *guard, bool paused);

/* The same for filling a cache, of which one call may do a great many small pieces. These nest. */
void guard_pause_for_cache(Guard *guard, bool paused);

/* What is put aside of the call that is running. */
typedef struct GuardedCall {
    lua_State *running;
    int64_t started_at, progressed_at, paused_at, allowed;
    int cache_pauses;
    lua_Integer number;
    bool has_blamed, has_excused_collection, is_counting;
} GuardedCall;

/* Around scripts that Gait runs for ends of its own, as in another world. Each is timed as an
 * outermost call. The running call is paused as for a cache; the first raises if it is overdue. */
GuardedCall guard_suspend(Guard *guard, lua_State *L);
void guard_resume(Guard *guard, const GuardedCall *call);

/* Raises if the running call is overdue: for a loop in C that a script can make long. */
void guard_poll(Guard *guard, lua_State *L);

void bind_open_guard(lua_State *L);
