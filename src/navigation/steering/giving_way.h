/* Which of two agents keeps clear of the other, and how it steps aside. */
#pragma once

#include "navigation/steering/plan.h"

/* Whether another agent is going the same way behind this one, and so has to keep clear of it. */
bool is_follower(const Plan *plan, const Obstacle *other);

/* The velocity that takes it out of the way of those who go first. */
vec2s make_way(const Plan *plan);
