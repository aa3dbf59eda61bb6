#include "bind/guard.h"

#include "bind/errors.h"
#include "bind/memory_limit.h"

#include <locale.h>
#include <pthread.h>
#include <signal.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define GUARD_SIGNAL (SIGRTMAX - 3)
#define BEATS_PER_SECOND 20
/* However long a call is allowed, it is stopped after this long with no progress noted. */
#define MAX_IDLE_BEATS 14
/* What a call has left once one within it has been stopped. */
#define SECOND_CHANCE_BEATS 3
/* Gait's own Lua gets this much longer, so that a change is not left half made. */
#define LIBRARY_GRACE_BEATS 2

static const char GUARD[] = "gait.guard";

typedef struct Hook {
    lua_Hook function;
    int mask, count;
} Hook;

struct Guard {
    /* Shared with the signal handler, which runs on the same thread. Times are in beats, from the
     * start of the outermost call. */
    lua_State *volatile running; /* the innermost guarded call's; NULL outside any */
    volatile sig_atomic_t entries, beating;
    volatile sig_atomic_t beats, idle_beats, deadline;
    volatile sig_atomic_t overdue, overdue_at, hook_due_at;
    volatile sig_atomic_t paused, pause_counted;
    volatile Hook callers_hook; /* while overdue */

    lua_Integer calls; /* outermost ones */
    bool has_blamed;   /* a call within the present outermost one */

    timer_t timer;
    clockid_t clock; /* of the thread that it times */
    pid_t process;   /* that has the timer; 0 if there is none */

    MemoryLimit memory;
    locale_t locale, callers_locale; /* scripts write numbers and order text as in "C" */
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
    guard->beating = beating;
    timer_settime(guard->timer, 0, &(struct itimerspec){beat, beat}, NULL);
}

/* Lua allows this in a signal handler, but the interpreter may be about to write over what it
 * sets, so once is not enough. It visits every frame, which on a deep stack takes a whole beat;
 * so the gaps double, to leave the script time in which to meet it. */
static void set_hook(Guard *guard, lua_State *L) {
    if (guard->beats < guard->hook_due_at) return;
    guard->hook_due_at = 2 * guard->beats - guard->overdue_at + 1;
    if (lua_gethook(L) != stop_script)
        guard->callers_hook = (Hook){lua_gethook(L), lua_gethookmask(L), lua_gethookcount(L)};
    lua_sethook(L, stop_script, LUA_MASKCOUNT, 1);
}

static void remove_hook(const Guard *guard, lua_State *L) {
    Hook hook = guard->callers_hook;
    if (lua_gethook(L) == stop_script) lua_sethook(L, hook.function, hook.mask, hook.count);
}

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
    if (!guard->overdue) {
        if (guard->beats <= guard->deadline && guard->idle_beats <= MAX_IDLE_BEATS) return;
        guard->overdue_at = guard->hook_due_at = guard->beats;
        guard->overdue = true;
    }
    set_hook(guard, L);
}

/* A forked child has none of its parent's timers, and may have given their ids to others. */
static void delete_timer(Guard *guard) {
    if (guard->process == getpid()) timer_delete(guard->timer);
    guard->process = 0;
    guard->beating = false;
}

static bool create_timer(Guard *guard) {
    struct sigaction action = {.sa_sigaction = on_beat, .sa_flags = SA_SIGINFO | SA_RESTART};
    struct sigevent event = {.sigev_notify = SIGEV_THREAD_ID,
                             .sigev_signo = GUARD_SIGNAL,
                             .sigev_value.sival_ptr = guard};
    event._sigev_un._tid = gettid();
    /* Engines often start their workers with every signal blocked. */
    sigset_t beat;
    sigemptyset(&beat);
    sigaddset(&beat, GUARD_SIGNAL);
    return sigaction(GUARD_SIGNAL, &action, NULL) == 0 &&
           pthread_sigmask(SIG_UNBLOCK, &beat, NULL) == 0 &&
           timer_create(guard->clock, &event, &guard->timer) == 0;
}

/* A Lua state may move between threads, and the timer belongs to one. Threads are told apart by
 * their clocks, as a new one is often given the pthread_t of one that has ended. */
static bool follow_thread(Guard *guard) {
    clockid_t clock;
    if (pthread_getcpuclockid(pthread_self(), &clock) != 0) return false;
    if (guard->process && guard->clock == clock) return true;
    delete_timer(guard);
    guard->clock = clock;
    if (create_timer(guard)) guard->process = getpid();
    return guard->process != 0;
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
    if (!guard->beating) set_beating(guard, true);
    memory_limit_install(&guard->memory, L);
    guard->callers_locale = uselocale(guard->locale);
}

void guard_leave(Guard *guard, lua_State *L) {
    if (--guard->entries) return;
    uselocale(guard->callers_locale);
    memory_limit_remove(&guard->memory, L);
    swap_string_methods(guard, L, guard->swapped_methods, LUA_NOREF);
}

static int least(int a, int b) { return a < b ? a : b; }

/* Decides, after an overdue call, whether it or one further out is to blame. A call that goes on
 * making runaways is to blame itself. */
static Outcome judge_overdue(Guard *guard, lua_State *L, int status, int began) {
    const lua_State *outer = guard->running;
    int taken = guard->beats - began;
    bool took_most = 2 * taken >= guard->overdue_at || taken >= MAX_IDLE_BEATS;
    if (outer && (!took_most || guard->has_blamed)) {
        if (outer != L) remove_hook(guard, L); /* a coroutine's; the outer call gets its own */
        return status == LUA_OK ? OUTCOME_DONE : OUTCOME_INTERRUPTED;
    }
    guard->has_blamed = true;
    guard->beats = least(guard->beats, guard->deadline - SECOND_CHANCE_BEATS);
    guard->idle_beats = least(guard->idle_beats, MAX_IDLE_BEATS - SECOND_CHANCE_BEATS);
    guard->overdue = false;
    remove_hook(guard, L);
    return status == LUA_OK ? OUTCOME_DONE : OUTCOME_RAN_AWAY;
}

static bool is_stack_overflow(lua_State *L) {
    const char *message = lua_type(L, -1) == LUA_TSTRING ? lua_tostring(L, -1) : "";
    const char *found = strstr(message, "stack overflow");
    return found && found < message + strcspn(message, "\n");
}

static void begin_outermost(Guard *guard, lua_State *L, double seconds) {
    if (memory_limit_is_passed(&guard->memory)) memory_limit_review(&guard->memory, L);
    guard->memory.counting = true;
    guard->beats = guard->idle_beats = 0;
    guard->has_blamed = false;
    guard->calls++;
    guard->deadline = (int)(seconds * BEATS_PER_SECOND);
}

Outcome guard_call(Guard *guard, lua_State *L, int arguments, int results, int handler,
                   double seconds) {
    lua_State *outer = guard->running;
    if (!outer) begin_outermost(guard, L, seconds);
    int began = guard->beats;
    guard->running = L;
    int status = lua_pcall(L, arguments, results, handler);
    guard->running = outer;
    guard->memory.counting = outer != NULL;
    if (status == LUA_ERRMEM) memory_limit_forgive(&guard->memory);
    if (guard->overdue) return judge_overdue(guard, L, status, began);
    if (status == LUA_OK) return OUTCOME_DONE;
    return status != LUA_ERRRUN || is_stack_overflow(L) ? OUTCOME_RAN_AWAY : OUTCOME_FAILED;
}

void guard_pause(Guard *guard, bool paused) {
    guard->paused = paused;
    guard->pause_counted = false;
}

/* note_progress(): a long call, such as a scene's setup, is not stuck */
static int l_note_progress(lua_State *L) {
    ((Guard *)lua_touserdata(L, lua_upvalueindex(1)))->idle_beats = 0;
    return 0;
}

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
    delete_timer(guard);
    if (guard->locale) freelocale(guard->locale);
    guard->locale = (locale_t)0;
    return 0;
}

/* set_string_methods(table): what strings have as methods while scripts run */
static int l_set_string_methods(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_settop(L, 1);
    lua_rawseti(L, LUA_REGISTRYINDEX, guard_of(L)->string_methods);
    return 0;
}

/* set_memory_reviewer(fn): see memory_limit_review */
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
    *guard = (Guard){.memory.reviewer = LUA_NOREF};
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
    guard->locale = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!guard->locale) bind_check_status(L, GAIT_NO_MEMORY, "gait");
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
