/* Shares a loop among threads: the host's, or else a pool that is started when first needed. */
#pragma once

#include "gait/host.h"

typedef struct JobPool JobPool;

/* All zero is ready for use. */
typedef struct Jobs {
    GaitJobs host;
    JobPool *pool;
} Jobs;

/* Does the items from `first` up to `end`. Calls that run at once have different `worker`s. */
typedef void JobRange(void *context, int worker, size_t first, size_t end);

/* Covers `count` items in ranges of `batch`, and returns when all are done. Workers are numbered
 * below `workers`; which of them gets a range is not fixed. With one, there is a single range. It
 * cannot fail: where no thread can be had, the caller does it all. */
void jobs_for_each(Jobs *jobs, int workers, size_t count, size_t batch, JobRange *range,
                   void *context);

/* Ends the pool's threads. */
void jobs_free(Jobs *jobs);
