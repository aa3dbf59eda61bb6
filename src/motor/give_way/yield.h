/* Undoes jams: a stalled walker takes right of way, and the walkers round it make room. Those who
 * stand still are never moved. See docs/crowds.md. */
#pragma once

#include "motor/give_way/contact_graph.h"

/* A walker first looks for a way out once it has been stalled for this many seconds, and again each
 * time that has doubled. So a door clears quickly, and a crowd in a dead end costs little. */
#define FIRST_CLAIM_TIME 0.0625f

/* Whether it has right of way, or is due to ask for it. */
static inline bool is_claimant(const Motor *motor, float dt) {
    float time = motor->stall_time;
    return motor->right_of_way_time > 0 ||
           (time >= FIRST_CLAIM_TIME && (time <= dt || ilogbf(time) != ilogbf(time - dt)));
}

/* For the claimants, which it reorders: gives and takes away right of way, and finds
 * who must make room. */
void yield_propagate(ContactGraph *graph, Motor **motors, size_t count);

/* Then: sets a character's velocity for this tick, if it has to stop or step back. */
void yield_apply(const ContactGraph *graph, const ContactNode *node);
