/* Spreads a phase of a tick over threads. */
#pragma once

#include "motor/crowd/tick.h"

/* One phase, for the motors with indices from `first` up to `end`. */
typedef void Phase(const Tick *tick, MoveContext *context, size_t first, size_t end);

int parallel_thread_count(const Tick *tick);

/* The crowd must have a worker for each of those threads. */
void parallel_for_motors(const Tick *tick, Phase *phase);

/* Gives a motor, and prefetches the next: a large crowd does not stay in the processor's cache from
 * one tick to the next. */
static inline Motor *motor_at(const Tick *tick, size_t index, size_t end) {
    const char *next = (const char *)tick->motors[index + 1 < end ? index + 1 : index];
#pragma GCC unroll 32
    for (size_t byte = 0; byte < offsetof(Motor, ray_distances); byte += CACHE_LINE)
        __builtin_prefetch(next + byte);
    return tick->motors[index];
}
