/* Where an agent stops when others already stand on the end of its path. */
#pragma once

#include "navigation/steering/plan.h"

/* Whether it should walk up to something that stands in its way and stop there, rather than go
 * round it. */
bool stops_at(const Plan *plan, const Obstacle *obstacle);
