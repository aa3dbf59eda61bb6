/* Passes a moving body's push on through the characters in its way. */
#pragma once

#include "motor/crowd/tick.h"

/* After bodies have carried and pushed: each character that they moved pushes those that it now
 * overlaps, and so on. Those with nowhere to go are crushed. False if memory runs out. */
bool propagate_body_pushes(const Tick *tick);
