/* Raises an alarm when a thread works past a deadline, without a signal.
 *
 * A thread of the watchdog's own advances a clock by the processor time that the watched thread
 * uses, so a busy or suspended machine never makes work look slow. Setting a deadline is one store.
 * Where no thread can be had, as in WebAssembly, the watched thread has to poll. */
#pragma once

#include "platform/thread.h"

#include <stdatomic.h>

#define WATCHDOG_NEVER INT64_MAX
#define WATCHDOG_TICK_MILLISECONDS 25

typedef enum WatchdogState {
    WATCHDOG_ASLEEP, /* until it is woken */
    WATCHDOG_IDLE_FOR_A_TICK,
    WATCHDOG_IDLE,
    WATCHDOG_WATCHING,
    WATCHDOG_ENDING,
} WatchdogState;

/* The owner fills in the first two, and zeroes the rest. It must then stay where it is. */
typedef struct Watchdog {
    /* Runs on the watchdog's thread with the lock held, on each tick for which the deadline had
     * already passed on the tick before. The watched thread has worked in between, and so it has
     * been able to see watchdog_is_overdue for a while. */
    void (*alarm)(void *context);
    void *context;

    _Atomic int64_t now, deadline; /* in microseconds */
    _Atomic WatchdogState state;

    int64_t process; /* that has the thread; 0 if there is none */
    Thread thread;
    Monitor monitor;
    ThreadClock clock; /* of the watched thread; this and the next are under the monitor */
    int64_t last_reading;
} Watchdog;

/* Watches the calling thread until watchdog_end. It may be another each time, or in a fork. */
void watchdog_begin(Watchdog *watchdog);
void watchdog_end(Watchdog *watchdog);
void watchdog_free(Watchdog *watchdog);

/* Whether no alarm will come, and it is for the watched thread to ask watchdog_is_overdue. */
static inline bool watchdog_is_polled(const Watchdog *watchdog) { return !watchdog->process; }

/* In microseconds, from any start. It may be a tick behind. */
static inline int64_t watchdog_now(const Watchdog *watchdog) {
    if (watchdog_is_polled(watchdog)) return thread_clock_read(watchdog->clock);
    return atomic_load_explicit(&watchdog->now, memory_order_relaxed);
}

static inline void watchdog_set_deadline(Watchdog *watchdog, int64_t deadline) {
    atomic_store_explicit(&watchdog->deadline, deadline, memory_order_relaxed);
}

static inline int64_t watchdog_deadline(const Watchdog *watchdog) {
    return atomic_load_explicit(&watchdog->deadline, memory_order_relaxed);
}

static inline bool watchdog_is_overdue(const Watchdog *watchdog) {
    return watchdog_now(watchdog) > watchdog_deadline(watchdog);
}

/* As watchdog_is_overdue, but always false when it is polled, and so it never reads a clock. */
static inline bool watchdog_may_alarm(const Watchdog *watchdog) {
    return atomic_load_explicit(&watchdog->now, memory_order_relaxed) > watchdog_deadline(watchdog);
}

/* Keep the alarm from running. */
void watchdog_lock(Watchdog *watchdog);
void watchdog_unlock(Watchdog *watchdog);
