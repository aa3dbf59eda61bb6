#include "platform/thread.h"

#include <sched.h>
#include <signal.h>
#include <time.h>
#include <unistd.h>

void monitor_init(Monitor *monitor) {
    pthread_condattr_t steady;
    pthread_condattr_init(&steady);
    pthread_condattr_setclock(&steady, CLOCK_MONOTONIC);
    pthread_cond_init(&monitor->condition, &steady);
    pthread_condattr_destroy(&steady);
    pthread_mutex_init(&monitor->mutex, NULL);
}

void monitor_destroy(Monitor *monitor) {
    pthread_cond_destroy(&monitor->condition);
    pthread_mutex_destroy(&monitor->mutex);
}

void monitor_lock(Monitor *monitor) { pthread_mutex_lock(&monitor->mutex); }
void monitor_unlock(Monitor *monitor) { pthread_mutex_unlock(&monitor->mutex); }
void monitor_wake_all(Monitor *monitor) { pthread_cond_broadcast(&monitor->condition); }
void monitor_wait(Monitor *monitor) { pthread_cond_wait(&monitor->condition, &monitor->mutex); }

void monitor_wait_for(Monitor *monitor, int milliseconds) {
    struct timespec until;
    clock_gettime(CLOCK_MONOTONIC, &until);
    int64_t nanoseconds = until.tv_nsec + milliseconds * INT64_C(1000000);
    until.tv_sec += nanoseconds / 1000000000;
    until.tv_nsec = nanoseconds % 1000000000;
    pthread_cond_timedwait(&monitor->condition, &monitor->mutex, &until);
}

static void *run_thread(void *argument) {
    const Thread *thread = argument;
    thread->run(thread->context);
    return NULL;
}

bool thread_start(Thread *thread, void (*run)(void *context), void *context) {
    *thread = (Thread){.run = run, .context = context};
    /* A thread inherits its mask. Faults stay open, for the host's crash reporter. */
    sigset_t blocked, hosts;
    sigfillset(&blocked);
    static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL};
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) sigdelset(&blocked, faults[i]);
    pthread_sigmask(SIG_BLOCK, &blocked, &hosts);
    bool started = pthread_create(&thread->native, NULL, run_thread, thread) == 0;
    pthread_sigmask(SIG_SETMASK, &hosts, NULL);
    return started;
}

void thread_join(Thread *thread) { pthread_join(thread->native, NULL); }
void thread_yield(void) { sched_yield(); }

int thread_processor_count(void) {
#ifdef __linux__
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
#else
    return 1;
#endif
}

ThreadClock thread_clock(void) {
    clockid_t clock = CLOCK_MONOTONIC;
#ifndef __EMSCRIPTEN__
    pthread_getcpuclockid(pthread_self(), &clock);
#endif
    return clock;
}

int64_t thread_clock_read(ThreadClock clock) {
    struct timespec time;
    if (clock_gettime((clockid_t)clock, &time) != 0) return 0;
    return time.tv_sec * INT64_C(1000000) + time.tv_nsec / 1000;
}

int64_t thread_process_id(void) { return getpid(); }
