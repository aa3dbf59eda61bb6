/* Who goes first: at a bottleneck, in a queue, and between two who meet. */
#pragma once

#include "navigation/steering/plan.h"

/* Sets the agent's `bottleneck`, and whether it is `waiting` for others to come through. False when
 * memory runs out. */
bool take_turns(const Plan *plan);

/* Whether another agent is going the same way behind this one, and so has to keep clear of it. */
bool is_follower(const Plan *plan, const Obstacle *other);

/* The velocity that takes it out of the way of those who go first. */
vec2s make_way(const Plan *plan);
