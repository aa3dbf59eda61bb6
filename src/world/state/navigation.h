/* What a world keeps of navigation. All else is a cache, which src/navigation owns. */
#pragma once

#include "world/state/hooks.h"

/* Requests for paths wait their turn by ticket; see navigation/queue.c. */
typedef struct PathQueue {
    uint32_t debt;        /* work that has been done, and that ticks have not yet paid for */
    uint32_t last_ticket; /* zero while nobody waits */
    /* The first ticket that was kept waiting on the last tick, and on this one; zero for none. */
    uint32_t front, next_front;
} PathQueue;

typedef struct NavigationHooks {
    /* Only while the queue has a debt or a ticket. */
    void (*begin_tick)(World *);
    void (*destroy)(World *);
} NavigationHooks;
