#include "platform/jobs.h"

#include "platform/environment.h"
#include "platform/memory.h"
#include "platform/thread.h"

#include <stdatomic.h>

/* How often a thread yields before it sleeps. That bridges the gap between two loops of one tick,
 * which is shorter than a wake-up, but not the gap between frames. */
#define YIELDS_BEFORE_SLEEP 500

typedef struct Loop {
    JobRange *range;
    void *context;
    size_t count, batch;
    atomic_size_t next;
} Loop;

typedef struct PoolThread {
    Thread thread;
    struct PoolThread *next;
} PoolThread;

struct JobPool {
    int64_t process; /* that has the threads */
    PoolThread *threads;
    int thread_count;

    /* Written under the monitor. The atomic ones are also watched without it. */
    Monitor monitor;
    Loop *loop;
    atomic_int vacancies; /* workers that the loop can still take on; -1 ends the threads */
    atomic_int busy;      /* pool threads in the loop */
};

static void work_on(void *context, int worker) {
    ENVIRONMENT_SCOPE;
    Loop *loop = context;
    for (size_t first; (first = atomic_fetch_add(&loop->next, loop->batch)) < loop->count;) {
        size_t left = loop->count - first;
        loop->range(loop->context, worker, first,
                    first + (left < loop->batch ? left : loop->batch));
    }
}

/* Returns with the lock held, once `value` is zero or not, as wanted. */
static void lock_when(JobPool *pool, const atomic_int *value, bool zero) {
    for (int i = 0; i < YIELDS_BEFORE_SLEEP && (*value == 0) != zero; i++) thread_yield();
    monitor_lock(&pool->monitor);
    while ((*value == 0) != zero) monitor_wait(&pool->monitor);
}

static void serve(void *context) {
    JobPool *pool = context;
    for (;;) {
        lock_when(pool, &pool->vacancies, false);
        if (pool->vacancies < 0) break;
        int worker = pool->vacancies--;
        Loop *loop = pool->loop;
        pool->busy++;
        monitor_unlock(&pool->monitor);
        work_on(loop, worker);
        monitor_lock(&pool->monitor);
        if (--pool->busy == 0) monitor_wake_all(&pool->monitor);
        monitor_unlock(&pool->monitor);
    }
    monitor_unlock(&pool->monitor);
}

static void offer(JobPool *pool, Loop *loop, int vacancies) {
    monitor_lock(&pool->monitor);
    pool->loop = loop;
    pool->vacancies = vacancies;
    if (vacancies) monitor_wake_all(&pool->monitor);
    monitor_unlock(&pool->monitor);
}

void jobs_free(Jobs *jobs) {
    JobPool *pool = jobs->pool;
    if (!pool) return;
    bool has_threads = pool->process == thread_process_id();
    if (has_threads) offer(pool, NULL, -1);
    for (PoolThread *thread = pool->threads, *next; thread; thread = next) {
        next = thread->next;
        if (has_threads) thread_join(&thread->thread);
        memory_free(thread);
    }
    if (has_threads) monitor_destroy(&pool->monitor);
    memory_free(pool);
    jobs->pool = NULL;
}

/* With as many of the wanted threads as can be had. NULL if memory runs out. */
static JobPool *pool_of(Jobs *jobs, int threads) {
    int64_t process = thread_process_id();
    if (jobs->pool && jobs->pool->process != process) jobs_free(jobs);
    if (!jobs->pool) {
        jobs->pool = memory_calloc(1, sizeof *jobs->pool);
        if (!jobs->pool) return NULL;
        jobs->pool->process = process;
        monitor_init(&jobs->pool->monitor);
    }
    JobPool *pool = jobs->pool;
    for (; pool->thread_count < threads; pool->thread_count++) {
        PoolThread *added = memory_alloc(sizeof *added);
        if (!added || !thread_start(&added->thread, serve, pool)) {
            memory_free(added);
            break;
        }
        added->next = pool->threads;
        pool->threads = added;
    }
    return pool;
}

/* The caller works too, and so never waits for a thread that has yet to wake. */
static void run_in_pool(Jobs *jobs, Loop *loop, int workers) {
    JobPool *pool = pool_of(jobs, workers - 1);
    if (pool) offer(pool, loop, workers - 1);
    work_on(loop, 0);
    if (!pool) return;
    offer(pool, NULL, 0);
    lock_when(pool, &pool->busy, true);
    monitor_unlock(&pool->monitor);
}

void jobs_for_each(Jobs *jobs, int workers, size_t count, size_t batch, JobRange *range,
                   void *context) {
    Loop loop = {range, context, count, batch, 0};
    if (workers <= 1) {
        range(context, 0, 0, count);
    } else if (jobs->host.run) {
        int depth = environment_suspend();
        jobs->host.run(jobs->host.user, work_on, &loop, workers);
        environment_resume(depth);
    } else {
        run_in_pool(jobs, &loop, workers);
    }
}
