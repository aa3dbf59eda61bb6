/* How a world has its props simulated, without knowing by what. */
#pragma once

#include "world/state/hooks.h"

typedef struct PhysicsHooks {
    /* Before `what` is made. A failure has put the reason in the world's `error`. */
    GaitStatus (*start)(World *, const char *what);
    void (*destroy)(World *);

    /* The rest are called only while the world has props, or for `step`, ragdolls. */

    /* Moves them through this tick, before other bodies advance. */
    GaitStatus (*step)(World *);
    /* Reads what characters have done on this tick: their impulses, and which bodies had to wait.
     */
    GaitStatus (*take_impulses)(World *);
    /* A body is about to change or go, or has just changed or come: wakes the props that touch it
     * or are joined to it, and it, if it is one. */
    void (*disturb)(World *, BodyId);
    /* Wakes the props that are within a distance of a point. */
    void (*disturb_near)(World *, Point, float distance);
} PhysicsHooks;
