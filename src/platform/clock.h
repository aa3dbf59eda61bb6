/* Time that never runs backward. No tick may read it. */
#pragma once

/* In seconds, from some moment in the past. */
double clock_now(void);
