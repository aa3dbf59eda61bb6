/* Which of the server's ticks a client shows. It stays far enough behind the newest section to
 * bridge the longest recent gap between them, and one more that is lost. */
#pragma once

#include "proxies/keys.h"

/* All zero is one that has not started. */
typedef struct ViewClock {
    double view; /* never goes back, and never passes `newest` */
    Tick newest; /* of the sections */
    double age;  /* the client's own count of ticks */
    double lag;  /* the most that `age` has lately been ahead of `newest` */
} ViewClock;

/* By one of the client's ticks. */
void view_clock_advance(ViewClock *clock, const World *world);

/* The most ticks for which an honest view trails the newest section that its server knows it has.
 */
double max_view_delay(const World *world);
