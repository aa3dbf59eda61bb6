#include "platform/thread.h"

#include <process.h>
#include <windows.h>

static SRWLOCK *mutex_of(Monitor *monitor) { return (SRWLOCK *)&monitor->mutex; }

static CONDITION_VARIABLE *condition_of(Monitor *monitor) {
    return (CONDITION_VARIABLE *)&monitor->condition;
}

void monitor_init(Monitor *monitor) {
    InitializeSRWLock(mutex_of(monitor));
    InitializeConditionVariable(condition_of(monitor));
}

void monitor_destroy(Monitor *monitor) { (void)monitor; }
void monitor_lock(Monitor *monitor) { AcquireSRWLockExclusive(mutex_of(monitor)); }
void monitor_unlock(Monitor *monitor) { ReleaseSRWLockExclusive(mutex_of(monitor)); }
void monitor_wake_all(Monitor *monitor) { WakeAllConditionVariable(condition_of(monitor)); }

void monitor_wait(Monitor *monitor) {
    SleepConditionVariableSRW(condition_of(monitor), mutex_of(monitor), INFINITE, 0);
}

void monitor_wait_for(Monitor *monitor, int milliseconds) {
    SleepConditionVariableSRW(condition_of(monitor), mutex_of(monitor), milliseconds, 0);
}

static unsigned __stdcall run_thread(void *argument) {
    const Thread *thread = argument;
    thread->run(thread->context);
    return 0;
}

bool thread_start(Thread *thread, void (*run)(void *context), void *context) {
    *thread = (Thread){.run = run, .context = context};
    thread->native = (HANDLE)_beginthreadex(NULL, 0, run_thread, thread, 0, NULL);
    return thread->native != NULL;
}

void thread_join(Thread *thread) {
    WaitForSingleObject(thread->native, INFINITE);
    CloseHandle(thread->native);
}

void thread_yield(void) { SwitchToThread(); }

int thread_processor_count(void) { return (int)GetActiveProcessorCount(ALL_PROCESSOR_GROUPS); }

ThreadClock thread_clock(void) { return GetCurrentThreadId(); }

static int64_t microseconds(FILETIME time) {
    return ((int64_t)time.dwHighDateTime << 32 | time.dwLowDateTime) / 10;
}

int64_t thread_clock_read(ThreadClock clock) {
    HANDLE thread = OpenThread(THREAD_QUERY_LIMITED_INFORMATION, FALSE, (DWORD)clock);
    if (!thread) return 0;
    FILETIME created, ended, kernel, user;
    bool known = GetThreadTimes(thread, &created, &ended, &kernel, &user);
    CloseHandle(thread);
    return known ? microseconds(kernel) + microseconds(user) : 0;
}

int64_t thread_process_id(void) { return GetCurrentProcessId(); }
