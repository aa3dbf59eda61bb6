#include "bind/guard.h"

#include "bind/errors.h"

#include <pthread.h>
#include <signal.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define GUARD_SIGNAL (SIGRTMAX - 3)
#define BEATS_PER_SECOND 20
#define MAX_SCRIPT_BYTES ((ptrdiff_t)512 << 20)
/* No library function takes long over a string or table of this size. */
#define MAX_BLOCK_BYTES ((size_t)32 << 20)
/* What a stopped script still holds must not starve the others. */
#define HEADROOM_BYTES ((ptrdiff_t)16 << 20)
/* However long a call is allowed, it is stopped after this long with nothing added to the world. */
#define MAX_IDLE_BEATS 14
/* What a call has left once one within it has been stopped. */
#define SECOND_CHANCE_BEATS 3
/* Gait's own Lua gets this much longer, so that a change is not left half made. */
#define LIBRARY_GRACE_BEATS 2

static const char GUARD[] = "gait.guard";

struct Guard {
    /* Shared with the signal handler, which runs on the same thread. */
    lua_State *volatile running; /* the innermost guarded call's; NULL outside any */
    volatile sig_atomic_t entries, beats, idle_beats, deadline, armed, overdue, overdue_at;
    volatile sig_atomic_t paused, pause_counted;

    lua_Integer calls; /* outermost ones */
    bool has_blamed;   /* a call within the present outermost one */

    bool has_timer;
    timer_t timer;
    pthread_t thread;

    /* The caller's, while entered. */
    lua_Hook hook;
    int hook_mask, hook_count;
    lua_Alloc allocate;
    void *allocator;

    ptrdiff_t grown;     /* bytes that scripts have allocated and may still hold */
    ptrdiff_t collected; /* what that was after the guard last had garbage collected */
    int string_metatable, string_methods, swapped_methods; /* registry references */
};

Guard *guard_of(lua_State *L) {
    lua_getfield(L, LUA_REGISTRYINDEX, GUARD);
    Guard *guard = lua_touserdata(L, -1);
    lua_pop(L, 1);
    return guard;
}

static _Noreturn void fail_overdue(lua_State *L) {
    bind_fail(L, "the script ran for too long and was stopped; is there a loop without an end?");
}

static bool is_past_grace(const Guard *guard) {
    return guard->overdue && guard->beats >= guard->overdue_at + LIBRARY_GRACE_BEATS;
}

void guard_poll(const Guard *guard, lua_State *L) {
    if (is_past_grace(guard)) fail_overdue(L);
}

/* It stays set, so a script that catches the error meets it again on its next instruction. */
static void stop_script(lua_State *L, lua_Debug *frame) {
    const Guard *guard = guard_of(L);
    if (!guard->overdue || !lua_getinfo(L, "S", frame)) return;
    if (bind_is_user_frame(L, frame) || is_past_grace(guard)) fail_overdue(L);
}

static void set_beating(Guard *guard, bool beating) {
    struct timespec beat = {0, beating ? 1000000000 / BEATS_PER_SECOND : 0};
    guard->armed = beating;
    timer_settime(guard->timer, 0, &(struct itimerspec){beat, beat}, NULL);
}

/* Lua allows lua_sethook in a signal handler. */
static void on_beat(int signal, siginfo_t *info, void *context) {
    (void)signal;
    (void)context;
    if (info->si_code != SI_TIMER) return;
    Guard *guard = info->si_value.sival_ptr;
    lua_State *L = guard->running;
    if (!guard->entries) set_beating(guard, false);
    if (!L || guard->pause_counted) return;
    /* A pause counts for one beat at most: a long one is excused, and a loop of them is not. */
    guard->pause_counted = guard->paused;
    int beats = guard->paused ? 1 : 1 + info->si_overrun;
    guard->beats += beats;
    guard->idle_beats += beats;
    if (guard->beats <= guard->deadline && guard->idle_beats <= MAX_IDLE_BEATS) return;
    if (!guard->overdue) {
        guard->overdue_at = guard->beats;
        guard->hook = lua_gethook(L);
        guard->hook_mask = lua_gethookmask(L);
        guard->hook_count = lua_gethookcount(L);
    }
    guard->overdue = true;
    /* Setting it visits every frame. On a deep stack that can take a whole beat, so doing it on
     * each would leave the script no time in which to meet it. */
    if (lua_gethook(L) != stop_script) lua_sethook(L, stop_script, LUA_MASKCOUNT, 1);
}

/* A Lua state may move between threads, and the timer belongs to one. */
static bool follow_thread(Guard *guard) {
    if (guard->has_timer && pthread_equal(guard->thread, pthread_self())) return true;
    if (guard->has_timer) timer_delete(guard->timer);
    struct sigaction action = {.sa_sigaction = on_beat, .sa_flags = SA_SIGINFO | SA_RESTART};
    struct sigevent event = {.sigev_notify = SIGEV_THREAD_ID,
                             .sigev_signo = GUARD_SIGNAL,
                             .sigev_value.sival_ptr = guard};
    event._sigev_un._tid = gettid();
    guard->armed = false;
    guard->thread = pthread_self();
    guard->has_timer = sigaction(GUARD_SIGNAL, &action, NULL) == 0 &&
                       timer_create(CLOCK_THREAD_CPUTIME_ID, &event, &guard->timer) == 0;
    return guard->has_timer;
}

static void *allocate_within_limit(void *context, void *block, size_t old_size, size_t new_size) {
    Guard *guard = context;
    if (new_size > PTRDIFF_MAX / 2) return NULL;
    ptrdiff_t growth = (ptrdiff_t)new_size - (ptrdiff_t)(block ? old_size : 0);
    bool by_script = guard->running != NULL;
    bool too_much = new_size > MAX_BLOCK_BYTES || guard->grown + growth > MAX_SCRIPT_BYTES;
    if (growth > 0 && by_script && too_much) return NULL;
    void *result = guard->allocate(guard->allocator, block, old_size, new_size);
    if (growth < 0 || (result && by_script))
        guard->grown = guard->grown + growth > 0 ? guard->grown + growth : 0;
    return result;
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
    if (!follow_thread(guard)) bind_fail(L, "cannot start the timer that guards scripts");
    swap_string_methods(guard, L, guard->string_methods, guard->swapped_methods);
    guard->entries = 1;
    if (!guard->armed) set_beating(guard, true);
    /* What was collected meanwhile went uncounted. */
    ptrdiff_t heap = (ptrdiff_t)lua_gc(L, LUA_GCCOUNT) << 10;
    if (heap > 0 && guard->grown > heap) guard->grown = heap;
    guard->allocate = lua_getallocf(L, &guard->allocator);
    lua_setallocf(L, allocate_within_limit, guard);
}

void guard_leave(Guard *guard, lua_State *L) {
    if (--guard->entries) return;
    lua_setallocf(L, guard->allocate, guard->allocator);
    swap_string_methods(guard, L, guard->swapped_methods, LUA_NOREF);
}

static int least(int a, int b) { return a < b ? a : b; }

/* Decides, after an overdue call, whether it or one further out is to blame. A call that goes on
 * making runaways is to blame itself. */
static Outcome judge_overdue(Guard *guard, lua_State *L, int status, int began, bool outermost) {
    int taken = guard->beats - began;
    bool took_most = 2 * taken >= guard->overdue_at || taken >= MAX_IDLE_BEATS;
    if (!outermost && (!took_most || guard->has_blamed))
        return status == LUA_OK ? OUTCOME_DONE : OUTCOME_INTERRUPTED;
    guard->has_blamed = true;
    guard->beats = least(guard->beats, guard->deadline - SECOND_CHANCE_BEATS);
    guard->idle_beats = least(guard->idle_beats, MAX_IDLE_BEATS - SECOND_CHANCE_BEATS);
    guard->overdue = false;
    lua_sethook(L, guard->hook, guard->hook_mask, guard->hook_count);
    return status == LUA_OK ? OUTCOME_DONE : OUTCOME_RAN_AWAY;
}

static bool is_stack_overflow(lua_State *L) {
    const char *message = lua_type(L, -1) == LUA_TSTRING ? lua_tostring(L, -1) : "";
    const char *found = strstr(message, "stack overflow");
    return found && found < message + strcspn(message, "\n");
}

/* Lua collects before it gives up on an object, but not on a string's buffer. So garbage must not
 * be left to fill the last of the room. */
static void collect_if_nearly_full(Guard *guard, lua_State *L) {
    if (guard->grown <= MAX_SCRIPT_BYTES - HEADROOM_BYTES / 2) {
        guard->collected = 0;
    } else if (guard->grown > guard->collected + HEADROOM_BYTES / 8) {
        lua_gc(L, LUA_GCCOLLECT);
        guard->collected = guard->grown;
    }
}

Outcome guard_call(Guard *guard, lua_State *L, int arguments, int results, int handler,
                   double seconds) {
    lua_State *outer = guard->running;
    if (!outer) {
        collect_if_nearly_full(guard, L);
        guard->beats = guard->idle_beats = 0;
        guard->has_blamed = false;
        guard->calls++;
        guard->deadline = (int)(seconds * BEATS_PER_SECOND);
    }
    int began = guard->beats;
    guard->running = L;
    int status = lua_pcall(L, arguments, results, handler);
    guard->running = outer;
    if (status == LUA_ERRMEM && guard->grown > MAX_SCRIPT_BYTES - HEADROOM_BYTES)
        guard->grown = MAX_SCRIPT_BYTES - HEADROOM_BYTES;
    if (guard->overdue) return judge_overdue(guard, L, status, began, !outer);
    if (status == LUA_OK) return OUTCOME_DONE;
    return status != LUA_ERRRUN || is_stack_overflow(L) ? OUTCOME_RAN_AWAY : OUTCOME_FAILED;
}

void guard_pause(Guard *guard, bool paused) {
    guard->paused = paused;
    guard->pause_counted = false;
}

void guard_note_progress(Guard *guard) { guard->idle_beats = 0; }

/* is_guarded() -> whether Lua that ran now would be stopped if it ran away */
static int l_is_guarded(lua_State *L) {
    const Guard *guard = lua_touserdata(L, lua_upvalueindex(1));
    lua_pushboolean(L, guard->running == L);
    return 1;
}

/* call_number() -> that of the outermost guarded call which is running, or last ran */
static int l_call_number(lua_State *L) {
    lua_pushinteger(L, ((const Guard *)lua_touserdata(L, lua_upvalueindex(1)))->calls);
    return 1;
}

static int l_close_guard(lua_State *L) {
    Guard *guard = lua_touserdata(L, 1);
    if (guard->has_timer) timer_delete(guard->timer);
    guard->has_timer = false;
    return 0;
}

/* set_string_methods(table): what strings have as methods while scripts run */
static int l_set_string_methods(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_settop(L, 1);
    lua_rawseti(L, LUA_REGISTRYINDEX, guard_of(L)->string_methods);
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
    *guard = (Guard){0};
    lua_pushliteral(L, "");
    if (!lua_getmetatable(L, -1)) bind_fail(L, "Gait needs Lua's string library to be open");
    guard->string_metatable = luaL_ref(L, LUA_REGISTRYINDEX);
    lua_pop(L, 1);
    guard->string_methods = reference_to_string_methods(L, guard);
    guard->swapped_methods = reference_to_string_methods(L, guard);
    lua_createtable(L, 0, 1);
    lua_pushcfunction(L, l_close_guard);
    lua_setfield(L, -2, "__gc");
    lua_setmetatable(L, -2);
    lua_setfield(L, LUA_REGISTRYINDEX, GUARD);
}

void bind_open_guard(lua_State *L) {
    if (!guard_of(L)) create_guard(L);
    static const luaL_Reg functions[] = {{"set_string_methods", l_set_string_methods},
                                         {"is_guarded", l_is_guarded},
                                         {"call_number", l_call_number},
                                         {NULL, NULL}};
    lua_pushlightuserdata(L, guard_of(L));
    luaL_setfuncs(L, functions, 1);
}
