#include "platform/watchdog.h"

#define TICK_MICROSECONDS (WATCHDOG_TICK_MILLISECONDS * INT64_C(1000))
/* Far longer than a store takes to reach another processor. */
#define MIN_WORK_MICROSECONDS 1000

static void tick(Watchdog *watchdog) {
    int64_t reading = thread_clock_read(watchdog->clock), used = reading - watchdog->last_reading;
    if (used < MIN_WORK_MICROSECONDS) return;
    if (watchdog_is_overdue(watchdog)) watchdog->alarm(watchdog->context);
    /* If this thread was kept waiting, most of the time may belong to work before the present. */
    watchdog->now += used < TICK_MICROSECONDS ? used : TICK_MICROSECONDS;
    watchdog->last_reading = thread_clock_read(watchdog->clock);
}

static bool change_state(Watchdog *watchdog, WatchdogState from, WatchdogState to) {
    return atomic_compare_exchange_strong(&watchdog->state, &from, to);
}

static void watch(void *context) {
    Watchdog *watchdog = context;
    monitor_lock(&watchdog->monitor);
    while (watchdog->state != WATCHDOG_ENDING) {
        if (watchdog->state == WATCHDOG_ASLEEP) {
            monitor_wait(&watchdog->monitor);
            continue;
        }
        monitor_wait_for(&watchdog->monitor, WATCHDOG_TICK_MILLISECONDS);
        if (!change_state(watchdog, WATCHDOG_IDLE_FOR_A_TICK, WATCHDOG_ASLEEP) &&
            !change_state(watchdog, WATCHDOG_IDLE, WATCHDOG_IDLE_FOR_A_TICK))
            tick(watchdog);
    }
    monitor_unlock(&watchdog->monitor);
}

/* In a fork, the old thread is gone and may have left the monitor locked, so both are made anew. */
static void start(Watchdog *watchdog) {
    monitor_init(&watchdog->monitor);
    monitor_lock(&watchdog->monitor);
    bool started = thread_start(&watchdog->thread, watch, watchdog);
    watchdog->process = started ? thread_process_id() : 0;
    monitor_unlock(&watchdog->monitor);
    if (!started) monitor_destroy(&watchdog->monitor);
}

void watchdog_begin(Watchdog *watchdog) {
    ThreadClock clock = thread_clock();
    watchdog_set_deadline(watchdog, WATCHDOG_NEVER);
    bool asleep = atomic_exchange(&watchdog->state, WATCHDOG_WATCHING) == WATCHDOG_ASLEEP;
    if (clock == watchdog->clock && !asleep) return;
    if (watchdog->process != thread_process_id()) start(watchdog);
    watchdog_lock(watchdog);
    watchdog->clock = clock;
    watchdog->last_reading = thread_clock_read(clock);
    if (asleep && watchdog->process) monitor_wake_all(&watchdog->monitor);
    watchdog_unlock(watchdog);
}

void watchdog_end(Watchdog *watchdog) {
    atomic_store_explicit(&watchdog->state, WATCHDOG_IDLE, memory_order_release);
}

void watchdog_free(Watchdog *watchdog) {
    if (watchdog->process == thread_process_id()) {
        monitor_lock(&watchdog->monitor);
        watchdog->state = WATCHDOG_ENDING;
        monitor_wake_all(&watchdog->monitor);
        monitor_unlock(&watchdog->monitor);
        thread_join(&watchdog->thread);
        monitor_destroy(&watchdog->monitor);
    }
    watchdog->process = 0;
}

void watchdog_lock(Watchdog *watchdog) {
    if (watchdog->process) monitor_lock(&watchdog->monitor);
}

void watchdog_unlock(Watchdog *watchdog) {
    if (watchdog->process) monitor_unlock(&watchdog->monitor);
}
