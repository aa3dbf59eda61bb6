#include "motor/crowd/parallel.h"

#include "motor/crowd/scratch.h"

/* With fewer motors than this for each, waking another thread costs more than it saves. */
#define MOTORS_PER_THREAD 256

/* Enough to fill whole batches of separating planes, and few enough to share the work out evenly.
 */
#define MOTORS_PER_TASK (2 * (size_t)GRID_MAX_QUERIES)

/* A live grid is written to as it is read, so a step of only some motors has one thread. */
int parallel_thread_count(const Tick *tick) {
    size_t useful = tick->count / MOTORS_PER_THREAD;
    int max_threads = tick->crowd->threads;
    if (useful < 2 || max_threads < 2 || !tick_is_whole(tick)) return 1;
    return useful < (size_t)max_threads ? (int)useful : max_threads;
}

typedef struct PhaseJob {
    const Tick *tick;
    Phase *phase;
} PhaseJob;

static void run_task(void *data, int worker, size_t first, size_t end) {
    const PhaseJob *job = data;
    job->phase(job->tick, &job->tick->crowd->scratch->workers.items[worker].context, first, end);
}

void parallel_for_motors(const Tick *tick, Phase *phase) {
    jobs_for_each(&tick->crowd->jobs, parallel_thread_count(tick), tick->count, MOTORS_PER_TASK,
                  run_task, &(PhaseJob){tick, phase});
}
