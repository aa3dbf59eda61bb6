#include "script/sandbox/guard.h"

#include "platform/environment.h"
#include "platform/watchdog.h"
#include "script/sandbox/errors.h"
#include "script/sandbox/memory_limit.h"
#include "script/sandbox/weak_table.h"

#include <string.h>

/* Times are the watchdog's, in microseconds. */
/* However long a call is allowed, it is stopped after this long with no progress noted. */
#define MAX_IDLE_TIME 700000
/* What a call has left once one within it has been stopped, or a collection has taken its time. */
#define SECOND_CHANCE_TIME 150000
/* Gait's own Lua gets this much longer, so that a change is not left half made. */
#define LIBRARY_GRACE_TIME 100000
/* A pause counts for no more than this: a long one is excused, and a loop of them is not. */
#define MAX_COUNTED_PAUSE 50000
/* One for a cache counts as this many times shorter, too. A loop of them is still stopped. */
#define CACHE_PAUSE_DISCOUNT 64
/* Between readings of the clock, where the watchdog has no thread. */
#define INSTRUCTIONS_PER_POLL 500

static const char GUARD[] = "gait.guard";

typedef struct Hook {
    lua_Hook function;
    int mask, count;
} Hook;

/* While a call is overdue, the watchdog's thread may set Lua's hook. So from then on the deadline
 * and the hook are changed only under the watchdog's lock. */
struct Guard {
    Watchdog watchdog;
    _Atomic(lua_State *) running; /* the innermost guarded call's; NULL outside any */

    /* Under the lock. */
    Hook callers_hook;
    lua_State *hooked;  /* by its own thread, which unlike the alarm cannot fail to take effect */
    bool has_allocated; /* since the last alarm */

    /* Of the outermost call. Time that is excused moves them on. */
    int64_t started_at, progressed_at, paused_at, allowed;
    bool has_blamed; /* a call within it */
    bool has_excused_collection;

    int entries, cache_pauses;
    lua_Integer calls; /* outermost ones */
    MemoryLimit memory;
    int string_metatable, string_methods, swapped_methods; /* registry references */
    int sentinel; /* likewise: a weak table, whose one item goes with the next collection */
};

Guard *guard_of(lua_State *L) {
    lua_getfield(L, LUA_REGISTRYINDEX, GUARD);
    Guard *guard = lua_touserdata(L, -1);
    lua_pop(L, 1);
    return guard;
}

static lua_State *running(const Guard *guard) {
    return atomic_load_explicit(&guard->running, memory_order_acquire);
}

static void set_running(Guard *guard, lua_State *L) {
    atomic_store_explicit(&guard->running, L, memory_order_release);
    atomic_signal_fence(memory_order_seq_cst); /* before asking whether the call was overdue */
}

static int64_t min(int64_t a, int64_t b) { return a < b ? a : b; }
static int64_t max(int64_t a, int64_t b) { return a > b ? a : b; }

static void update_deadline(Guard *guard) {
    watchdog_set_deadline(&guard->watchdog, min(guard->started_at + guard->allowed,
                                                guard->progressed_at + MAX_IDLE_TIME));
}

static _Noreturn void fail_overdue(lua_State *L) {
    bind_fail(L, "the script ran for too long and was stopped; is there a loop without an end?");
}

static bool is_past_grace(const Guard *guard) {
    return running(guard) && watchdog_now(&guard->watchdog) - LIBRARY_GRACE_TIME >
                                 watchdog_deadline(&guard->watchdog);
}

static Hook hook_of(lua_State *L) {
    return (Hook){lua_gethook(L), lua_gethookmask(L), lua_gethookcount(L)};
}

static void set_hook(lua_State *L, Hook hook) {
    lua_sethook(L, hook.function, hook.mask, hook.count);
}

static void stop_script(lua_State *L, lua_Debug *frame);

/* With the lock held. The hook stays set, so a script that catches the error meets it again on its
 * next instruction. */
static void interrupt(Guard *guard, lua_State *L) {
    if (lua_gethook(L) != stop_script) guard->callers_hook = hook_of(L);
    lua_sethook(L, stop_script, LUA_MASKCOUNT, 1);
}

static void interrupt_own_thread(Guard *guard) {
    lua_State *L = running(guard);
    if (L && L != guard->hooked) interrupt(guard, L);
    guard->hooked = L;
}

/* With the lock held. */
static void withdraw_interrupt(Guard *guard, lua_State *L) {
    if (lua_gethook(L) == stop_script) set_hook(L, guard->callers_hook);
    guard->hooked = NULL;
}

/* With the lock held. */
static void give_second_chance(Guard *guard) {
    int64_t until = watchdog_now(&guard->watchdog) + SECOND_CHANCE_TIME;
    guard->started_at = max(guard->started_at, until - guard->allowed);
    guard->progressed_at = max(guard->progressed_at, until - MAX_IDLE_TIME);
    update_deadline(guard);
}

/* Since the outermost guard_enter. */
static bool has_collected(const Guard *guard, lua_State *L) {
    lua_rawgeti(L, LUA_REGISTRYINDEX, guard->sentinel);
    bool is_gone = lua_rawgeti(L, -1, 1) == LUA_TNIL;
    lua_pop(L, 2);
    return is_gone;
}

static int renew_sentinel(lua_State *L) {
    lua_rawgeti(L, LUA_REGISTRYINDEX, guard_of(L)->sentinel);
    lua_newtable(L);
    lua_rawseti(L, -2, 1);
    return 0;
}

/* Any allocation may have to wait while all of the program's garbage is collected and finalized,
 * which is no fault of the script's. True if an overdue call may go on for that reason. */
static bool excuse_collection(Guard *guard, lua_State *L) {
    if (guard->has_excused_collection || !has_collected(guard, L)) return false;
    guard->has_excused_collection = true;
    watchdog_lock(&guard->watchdog);
    withdraw_interrupt(guard, L);
    give_second_chance(guard);
    watchdog_unlock(&guard->watchdog);
    return true;
}

static void stop_script(lua_State *L, lua_Debug *frame) {
    Guard *guard = guard_of(L);
    if (!watchdog_is_overdue(&guard->watchdog) || excuse_collection(guard, L) ||
        !lua_getinfo(L, "S", frame))
        return;
    if (bind_is_user_frame(L, frame) || is_past_grace(guard)) fail_overdue(L);
}

void guard_poll(Guard *guard, lua_State *L) {
    if (is_past_grace(guard) && !excuse_collection(guard, L)) fail_overdue(L);
}

static void poll_watchdog(lua_State *L, lua_Debug *frame) {
    (void)frame;
    Guard *guard = guard_of(L);
    if (watchdog_is_overdue(&guard->watchdog)) interrupt_own_thread(guard);
}

/* lua_sethook is made to be called at any moment, but it walks the list of frames, which Lua grows
 * and frees through its allocator. So a script that allocates interrupts itself, and the alarm
 * touches only a list that has been still for a tick, while the lock keeps it so. The interpreter
 * may be about to write over what is set here, so it is set on every alarm. */
static void on_alarm(void *context) {
    Guard *guard = context;
    lua_State *L = running(guard);
    if (L && L != guard->hooked && !guard->has_allocated) interrupt(guard, L);
    guard->has_allocated = false;
}

__attribute__((cold, noinline)) static void *allocate_overdue(Guard *guard, void *block,
                                                              size_t old_size, size_t new_size) {
    watchdog_lock(&guard->watchdog);
    interrupt_own_thread(guard);
    guard->has_allocated = true;
    watchdog_unlock(&guard->watchdog);
    return memory_limit_allocate(&guard->memory, block, old_size, new_size);
}

static void *allocate(void *context, void *block, size_t old_size, size_t new_size) {
    Guard *guard = context;
    if (watchdog_may_alarm(&guard->watchdog))
        return allocate_overdue(guard, block, old_size, new_size);
    return memory_limit_allocate(&guard->memory, block, old_size, new_size);
}

/* Sets the string metatable's __index from one reference, and keeps what it was in another. */
static void swap_string_methods(const Guard *guard, lua_State *L, int from, int keep_in) {
    lua_rawgeti(L, LUA_REGISTRYINDEX, guard->string_metatable);
    if (keep_in != LUA_NOREF) {
        if (lua_getfield(L, -1, "__index") == LUA_TNIL) {
            lua_pop(L, 1);
            lua_pushboolean(L, false); /* nil would free the reference's slot */
        }
        lua_rawseti(L, LUA_REGISTRYINDEX, keep_in);
    }
    lua_rawgeti(L, LUA_REGISTRYINDEX, from);
    lua_setfield(L, -2, "__index");
    lua_pop(L, 1);
}

void guard_enter(Guard *guard, lua_State *L) {
    if (guard->entries) {
        guard->entries++;
        return;
    }
    if (has_collected(guard, L)) {
        lua_pushcfunction(L, renew_sentinel);
        if (lua_pcall(L, 0, 0, 0) != LUA_OK) lua_pop(L, 1);
    }
    swap_string_methods(guard, L, guard->string_methods, guard->swapped_methods);
    guard->entries = 1;
    environment_enter();
    watchdog_begin(&guard->watchdog);
    memory_limit_begin(&guard->memory, L);
    lua_setallocf(L, allocate, guard);
}

void guard_leave(Guard *guard, lua_State *L) {
    if (--guard->entries) return;
    lua_setallocf(L, guard->memory.allocate, guard->memory.allocator);
    watchdog_end(&guard->watchdog);
    environment_leave();
    swap_string_methods(guard, L, guard->swapped_methods, LUA_NOREF);
}

static int64_t elapsed(const Guard *guard) {
    return watchdog_now(&guard->watchdog) - guard->started_at;
}

/* Whether an overdue call is to blame, and not one further out. A call that goes on making runaways
 * is to blame itself. */
static bool is_to_blame(const Guard *guard, int64_t began) {
    if (!running(guard)) return true;
    int64_t taken = elapsed(guard) - began;
    int64_t overdue_after = watchdog_deadline(&guard->watchdog) - guard->started_at;
    return !guard->has_blamed && (2 * taken >= overdue_after || taken >= MAX_IDLE_TIME);
}

static Outcome judge_overdue(Guard *guard, lua_State *L, int status, int64_t began) {
    watchdog_lock(&guard->watchdog);
    bool blamed = is_to_blame(guard, began);
    guard->has_blamed |= blamed;
    if (blamed || running(guard) != L) withdraw_interrupt(guard, L);
    if (blamed)
        give_second_chance(guard);
    else
        interrupt_own_thread(guard);
    watchdog_unlock(&guard->watchdog);
    if (status == LUA_OK) return OUTCOME_DONE;
    return blamed ? OUTCOME_RAN_AWAY : OUTCOME_INTERRUPTED;
}

static bool is_stack_overflow(lua_State *L) {
    const char *message = lua_type(L, -1) == LUA_TSTRING ? lua_tostring(L, -1) : "";
    const char *found = strstr(message, "stack overflow");
    return found && found < message + strcspn(message, "\n");
}

static void begin_outermost(Guard *guard, lua_State *L, double seconds) {
    if (memory_limit_is_exceeded(&guard->memory)) memory_limit_enforce(&guard->memory, L);
    guard->memory.counting = true;
    guard->has_blamed = guard->has_excused_collection = false;
    guard->calls++;
    guard->started_at = guard->progressed_at = watchdog_now(&guard->watchdog);
    guard->allowed = (int64_t)(seconds * 1e6);
    update_deadline(guard);
}

static inline Outcome call_watched(Guard *guard, lua_State *L, int arguments, int results,
                                   int handler, double seconds) {
    lua_State *outer = running(guard);
    int64_t began = outer ? elapsed(guard) : 0;
    if (!outer) begin_outermost(guard, L, seconds);
    set_running(guard, L);
    int status = lua_pcall(L, arguments, results, handler);
    set_running(guard, outer);
    guard->memory.counting = outer != NULL;
    if (status == LUA_ERRMEM) memory_limit_reset(&guard->memory);
    Outcome outcome = OUTCOME_DONE;
    if (watchdog_is_overdue(&guard->watchdog))
        outcome = judge_overdue(guard, L, status, began);
    else if (status != LUA_OK)
        outcome = status != LUA_ERRRUN || is_stack_overflow(L) ? OUTCOME_RAN_AWAY : OUTCOME_FAILED;
    if (!outer) watchdog_set_deadline(&guard->watchdog, WATCHDOG_NEVER);
    return outcome;
}

/* Any count hook slows every instruction, which is why it is the last resort. */
__attribute__((cold, noinline)) static Outcome
call_polled(Guard *guard, lua_State *L, int arguments, int results, int handler, double seconds) {
    bool is_first = running(guard) != L;
    Hook callers = hook_of(L);
    if (is_first) lua_sethook(L, poll_watchdog, LUA_MASKCOUNT, INSTRUCTIONS_PER_POLL);
    Outcome outcome = call_watched(guard, L, arguments, results, handler, seconds);
    if (is_first) set_hook(L, callers);
    return outcome;
}

Outcome guard_call(Guard *guard, lua_State *L, int arguments, int results, int handler,
                   double seconds) {
    if (watchdog_is_polled(&guard->watchdog))
        return call_polled(guard, L, arguments, results, handler, seconds);
    return call_watched(guard, L, arguments, results, handler, seconds);
}

/* Nothing gives an overdue call more time. */
static bool is_in_time(const Guard *guard) {
    return running(guard) && !watchdog_is_overdue(&guard->watchdog);
}

static void set_paused(Guard *guard, bool paused, int discount) {
    if (paused)
        environment_enter();
    else
        environment_leave();
    if (!is_in_time(guard)) return;
    int64_t now = watchdog_now(&guard->watchdog);
    if (paused) {
        guard->paused_at = now;
        watchdog_set_deadline(&guard->watchdog, WATCHDOG_NEVER);
        return;
    }
    int64_t length = max(0, now - guard->paused_at);
    int64_t excused = length - min(length / discount, MAX_COUNTED_PAUSE);
    guard->started_at += excused;
    guard->progressed_at += excused;
    update_deadline(guard);
}

void guard_pause(Guard *guard, bool paused) { set_paused(guard, paused, 1); }

void guard_pause_for_cache(Guard *guard, bool paused) {
    guard->cache_pauses += paused ? 1 : -1;
    if (guard->cache_pauses == paused) set_paused(guard, paused, CACHE_PAUSE_DISCOUNT);
}

GuardedCall guard_suspend(Guard *guard, lua_State *L) {
    if (running(guard) && !is_in_time(guard)) fail_overdue(L);
    guard_pause_for_cache(guard, true);
    GuardedCall call = {.running = running(guard),
                        .started_at = guard->started_at,
                        .progressed_at = guard->progressed_at,
                        .paused_at = guard->paused_at,
                        .allowed = guard->allowed,
                        .cache_pauses = guard->cache_pauses,
                        .number = guard->calls,
                        .has_blamed = guard->has_blamed,
                        .has_excused_collection = guard->has_excused_collection,
                        .is_counting = guard->memory.counting};
    set_running(guard, NULL);
    guard->cache_pauses = 0;
    guard->memory.counting = false;
    return call;
}

void guard_resume(Guard *guard, const GuardedCall *call) {
    guard->started_at = call->started_at, guard->progressed_at = call->progressed_at;
    guard->cache_pauses = call->cache_pauses;
    guard->paused_at = call->paused_at, guard->allowed = call->allowed;
    guard->has_blamed = call->has_blamed;
    guard->has_excused_collection = call->has_excused_collection;
    guard->memory.counting = call->is_counting;
    if (call->running) guard->calls = call->number;
    set_running(guard, call->running);
    guard_pause_for_cache(guard, false);
}

/* note_progress(): a long call, such as a scene's setup, is not stuck */
static int l_note_progress(lua_State *L) {
    Guard *guard = lua_touserdata(L, lua_upvalueindex(1));
    if (!is_in_time(guard)) return 0;
    guard->progressed_at = watchdog_now(&guard->watchdog);
    update_deadline(guard);
    return 0;
}

/* is_guarded() -> whether Lua that ran now would be stopped if it ran away */
static int l_is_guarded(lua_State *L) {
    const Guard *guard = lua_touserdata(L, lua_upvalueindex(1));
    lua_pushboolean(L, running(guard) == L);
    return 1;
}

/* call_number() -> that of the outermost guarded call which is running, or last ran */
static int l_call_number(lua_State *L) {
    lua_pushinteger(L, ((const Guard *)lua_touserdata(L, lua_upvalueindex(1)))->calls);
    return 1;
}

static int l_close_guard(lua_State *L) {
    watchdog_free(&((Guard *)lua_touserdata(L, 1))->watchdog);
    return 0;
}

/* set_string_methods(table): what strings have as methods while scripts run */
static int l_set_string_methods(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_settop(L, 1);
    lua_rawseti(L, LUA_REGISTRYINDEX, guard_of(L)->string_methods);
    return 0;
}

/* set_memory_reviewer(fn): see memory_limit_enforce */
static int l_set_memory_reviewer(lua_State *L) {
    lua_settop(L, 1);
    guard_of(L)->memory.reviewer = luaL_ref(L, LUA_REGISTRYINDEX);
    return 0;
}

static int reference_to_string_methods(lua_State *L, const Guard *guard) {
    lua_rawgeti(L, LUA_REGISTRYINDEX, guard->string_metatable);
    lua_getfield(L, -1, "__index");
    lua_remove(L, -2);
    return luaL_ref(L, LUA_REGISTRYINDEX);
}

static void create_guard(lua_State *L) {
    Guard *guard = lua_newuserdatauv(L, sizeof *guard, 0);
    *guard =
        (Guard){.watchdog = {.alarm = on_alarm, .context = guard}, .memory.reviewer = LUA_NOREF};
    lua_pushliteral(L, "");
    if (!lua_getmetatable(L, -1)) bind_fail(L, "Gait needs Lua's string library to be open");
    guard->string_metatable = luaL_ref(L, LUA_REGISTRYINDEX);
    lua_pop(L, 1);
    guard->string_methods = reference_to_string_methods(L, guard);
    guard->swapped_methods = reference_to_string_methods(L, guard);
    bind_new_weak_table(L, "v");
    guard->sentinel = luaL_ref(L, LUA_REGISTRYINDEX);
    lua_createtable(L, 0, 1);
    lua_pushcfunction(L, l_close_guard);
    lua_setfield(L, -2, "__gc");
    lua_setmetatable(L, -2);
    lua_setfield(L, LUA_REGISTRYINDEX, GUARD);
}

void bind_open_guard(lua_State *L) {
    if (!guard_of(L)) create_guard(L);
    static const luaL_Reg functions[] = {{"set_string_methods", l_set_string_methods},
                                         {"set_memory_reviewer", l_set_memory_reviewer},
                                         {"note_progress", l_note_progress},
                                         {"is_guarded", l_is_guarded},
                                         {"call_number", l_call_number},
                                         {NULL, NULL}};
    lua_pushlightuserdata(L, guard_of(L));
    luaL_setfuncs(L, functions, 1);
}
