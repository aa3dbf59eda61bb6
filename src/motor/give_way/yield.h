/* Undoes jams: a stalled walker takes right of way, and the walkers round it make room. Those who
 * stand still are never moved. See docs/crowds.md. */
#pragma once

#include "motor/give_way/contact_graph.h"

/* In seconds: how long a walker is stalled before it looks for a way out. Most meetings in the open
 * slide apart by themselves before then. One that is wedged against a wall may be blocking a door,
 * so it looks sooner. Both are powers of two. */
#define PATIENCE 0.5f
#define PATIENCE_AT_WALL 0.0625f

/* In seconds: the longest time between two looks, and a power of two. */
#define MAX_CLAIM_INTERVAL 2.0f

/* Whether it has right of way, has just lost it, or is due to look for a way out. It looks again
 * each time that its stall time has doubled, so a crowd in a dead end costs little. */
static inline bool is_claimant(const Motor *motor, float dt) {
    float time = motor->stall_time;
    if (motor->right_of_way_time > 0 || motor->claim_cooldown > 0) return true;
    if (time < (motor->touching_wall ? PATIENCE_AT_WALL : PATIENCE)) return false;
    float mark = time < MAX_CLAIM_INTERVAL ? ldexpf(1, ilogbf(time))
                                           : floorf(time / MAX_CLAIM_INTERVAL) * MAX_CLAIM_INTERVAL;
    return time - dt < mark;
}

/* For the claimants, which it reorders: gives and takes away right of way, and finds
 * who must make room. */
void yield_propagate(ContactGraph *graph, Motor **motors, size_t count);

/* Then: sets a character's velocity for this tick, if it has to stop or step back. */
void yield_apply(const ContactGraph *graph, const ContactNode *node);
