/* Exponential smoothing that feels the same at any tick rate. */
#pragma once

/* The fraction to take in `dt` seconds, of what would be `fraction` in 1/60 s. */
double factor_per_tick(double fraction, double dt);

/* The fraction of the remaining way to take in `dt` seconds, so that 1/e is left after `time`
 * seconds. It never overshoots; a time of 0 gives 1. */
double smoothing_factor(double time, double dt);

/* The last factor computed, for a caller that is mostly asked for the same. */
typedef struct SmoothingMemo {
    double time, dt, fraction;
} SmoothingMemo;

/* As smoothing_factor. All zero is an empty memo. */
static inline double smoothing_factor_cached(SmoothingMemo *memo, double time, double dt) {
    if (time != memo->time || dt != memo->dt || memo->fraction == 0)
        *memo = (SmoothingMemo){time, dt, smoothing_factor(time, dt)};
    return memo->fraction;
}
