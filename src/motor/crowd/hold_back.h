/* Ends a try at carrying and pushing, and holds back the bodies that were blamed. See wait.h. */
#pragma once

#include "motor/crowd/crowd.h"

/* Ends a try. True if it has been undone, and bodies have been held back for the next. */
bool hold_back_bodies(Crowd *crowd);

/* Reports as `crushed` those that a body has waited for. */
void hold_back_end_tick(Crowd *crowd);
