/* Threads, and their processor time, for the job pool and the watchdog. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#ifdef _WIN32
/* An SRWLOCK, a CONDITION_VARIABLE and a HANDLE are each one pointer. */
typedef void *NativeMutex, *NativeCondition, *NativeThread;
#else
#include <pthread.h>
typedef pthread_mutex_t NativeMutex;
typedef pthread_cond_t NativeCondition;
typedef pthread_t NativeThread;
#endif

/* A mutex, and a condition variable that is used with it. */
typedef struct Monitor {
    NativeMutex mutex;
    NativeCondition condition;
} Monitor;

void monitor_init(Monitor *monitor);
void monitor_destroy(Monitor *monitor);
void monitor_lock(Monitor *monitor);
void monitor_unlock(Monitor *monitor);
void monitor_wake_all(Monitor *monitor);

/* With the lock held. Either may return early. */
void monitor_wait(Monitor *monitor);
void monitor_wait_for(Monitor *monitor, int milliseconds);

/* It must stay where it is until it has been joined. */
typedef struct Thread {
    void (*run)(void *context);
    void *context;
    NativeThread native;
} Thread;

/* The new thread receives none of the host's signals. False where no thread can be had. */
bool thread_start(Thread *thread, void (*run)(void *context), void *context);
void thread_join(Thread *thread);
void thread_yield(void);

/* How many processors this process may run on. */
int thread_processor_count(void);

/* Names the calling thread's clock, without a system call. It differs between threads, and between
 * a process and its fork. */
typedef int64_t ThreadClock;
ThreadClock thread_clock(void);

/* The processor time that a thread has used, in microseconds; 0 once it has ended. Where there are
 * no threads, it is the time that has passed. */
int64_t thread_clock_read(ThreadClock clock);

/* A fork has another id, and none of its parent's threads. */
int64_t thread_process_id(void);
