/* Taking turns where the way is too narrow for two to pass. */
#pragma once

#include "navigation/steering/plan.h"

/* The cosine of about 115 degrees: directions further apart than this are opposed. */
#define OPPOSED (-0.4f)

/* Sets the agent's `bottleneck`, and whether it is `waiting` for others to come through. False when
 * memory runs out. */
bool take_turns(const Plan *plan);

/* Whether those who would meet it in its bottleneck may have to wait for it. */
static inline bool claims_bottleneck(const Agent *agent) {
    return agent->bottleneck.progress >= BOTTLENECK_NEAR && !agent->waiting;
}

/* Whether it is too narrow for this agent to pass another of its size. */
bool is_single_file(const Plan *plan, const Bottleneck *bottleneck);

/* Whether another agent is going through the same bottleneck, in the same direction. */
bool in_same_queue(const Plan *plan, const Obstacle *other);

/* Metres by which such a one is ahead of this in the queue. */
float queue_lead(const Plan *plan, const Obstacle *other);

/* The most m/s at which it leaves room for those who are ahead to go in one at a time. */
float queue_speed(const Plan *plan);
