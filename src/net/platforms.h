/* On a client: drives the moving bodies near its character along their trajectories. They move by
 * their velocities, as any platform does, so a rider is carried through each change of estimate. */
#pragma once

#include "net/trajectory.h"

typedef struct Platforms {
    Trajectories paths;
    /* For each: how far it still is from its path. */
    struct {
        vec3s shift, turn;
    } errors[MAX_PLATFORMS];
    bool is_prop[MAX_PLATFORMS]; /* during a tick, for which it is `hosted`, so as not to be
                                    simulated */
} Platforms;

/* Takes over those of the bodies that the world has, from where they are at `tick`. */
void platforms_follow(Platforms *platforms, World *world, const Trajectories *paths, int64_t tick);

/* Puts them back to an earlier tick: as `known` has them, or else on their paths. */
void platforms_rewind(Platforms *platforms, World *world, const Trajectories *known, int64_t tick);

/* Before that tick is run. Adds the handle of each to `with`, and returns how many. */
size_t platforms_drive(Platforms *platforms, World *world, const Character *rider, int64_t tick,
                       Value *with);

/* After that tick. */
void platforms_end_tick(Platforms *platforms, World *world);
