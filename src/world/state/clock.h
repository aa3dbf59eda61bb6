/* How time passes for a world or a character. Ticks always come at the same rate: a time scale
 * changes how much happens in each. */
#pragma once

#include "base/field.h"

#define MAX_TIME_SCALE 10
#define MAX_HIT_STOP 1e6 /* seconds */

/* Slower than this counts as stopped, as a tick's move would be lost in the motor's tolerances. */
#define MIN_CLOCK_RATE 0.01

typedef struct Clock {
    /* Of the latest tick in which it ran, as a fraction of a whole tick. It is never zero, so
     * anything may divide by it. A character's includes its world's. */
    double rate;
    double lost_ticks; /* how far it is behind the count of ticks */
    bool stopped;      /* for the latest tick */
    /* These two are what users set. They take effect as the next tick begins. */
    double time_scale;
    double hit_stop; /* unscaled seconds for which it is still to stand still */
} Clock;

#define STEADY_CLOCK ((Clock){.rate = 1, .time_scale = 1})

/* For the field table of a struct that has a `clock`. */
#define CLOCK_FIELDS(Struct)                                                                       \
    FIELD(Struct, clock.rate, FIELD_DOUBLE, .min = MIN_CLOCK_RATE,                                 \
          .max = MAX_TIME_SCALE * MAX_TIME_SCALE),                                                 \
        FIELD(Struct, clock.lost_ticks, FIELD_DOUBLE, .min = -0x1p60, .max = 0x1p60),              \
        FIELD(Struct, clock.stopped, FIELD_BOOL),                                                  \
        FIELD(Struct, clock.time_scale, FIELD_DOUBLE, .max = MAX_TIME_SCALE),                      \
        FIELD(Struct, clock.hit_stop, FIELD_DOUBLE, .max = MAX_HIT_STOP)

/* Whether it has kept pace with the latest tick, and will with the next. */
static inline bool clock_is_steady(const Clock *clock) {
    return clock->rate == 1 && !clock->stopped && clock->time_scale == 1 && clock->hit_stop == 0;
}
