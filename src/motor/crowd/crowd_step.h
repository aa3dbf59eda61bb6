/* The phases of a tick. */
#pragma once

#include "motor/crowd/crowd.h"

/* Between space_advance and space_settle: carries, turns and moves every motor by its intent. A
 * body that would crush one is held back, unless it `crushes`. */
GaitStatus crowd_step(Crowd *crowd, double dt);

/* The same for some motors, in order of id, between space_advance_only and space_settle_only. The
 * others are obstacles, and do not change. */
GaitStatus crowd_step_only(Crowd *crowd, Motor *const *motors, size_t count, double dt);
