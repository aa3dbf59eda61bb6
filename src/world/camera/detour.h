/* Bringing the eye to a place that is too far off for one tick, around whatever is in between. */
#pragma once

#include "world/camera/sight.h"

typedef struct Detour {
    Point last;    /* where the eye was */
    Point carried; /* where the pivot and the player's look take it */
    Point goal;
    Point vantage; /* see Avoidance */
    float reach;   /* metres that it may end from `carried` */
} Detour;

/* False if it knows no way there. */
bool detour_step(const Sight *sight, const Detour *detour, Point *eye);
