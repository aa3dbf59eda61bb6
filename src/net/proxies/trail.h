/* The corners of an object's latest path. A client draws straight lines between the places that it
 * is given, and these keep those lines close to the path: through a jump between two updates, and
 * across updates that were lost. */
#pragma once

#include "proxies/sample.h"

enum {
    TRAIL_SECTIONS = 5, /* that it covers, so that four in a row can be lost */
    MAX_TRAIL_TICKS = 30,
    MAX_CORNERS = MAX_TRAIL_TICKS + 1,
    MAX_CORNER_AGE = 255, /* ticks */
};

typedef struct Trail {
    Tick tick; /* that it leads up to */
    uint32_t count;
    Place corners[MAX_CORNERS]; /* the latest first */
} Trail;

static inline Tick trail_ticks(const World *world) {
    Tick ticks = TRAIL_SECTIONS * proxy_interval(world);
    return ticks < MAX_TRAIL_TICKS ? ticks : MAX_TRAIL_TICKS;
}

/* Over the `ticks` up to `now`. It goes back no further than `start`, which is always a corner. */
void trail_find(Trail *trail, ObjectKey key, const History *history, Tick start, Tick now,
                Tick ticks);
