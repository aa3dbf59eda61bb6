/* Easing that feels the same at any tick rate. */
#pragma once

/* The share to take in `dt` seconds, of what would be `share` in 1/60 s. */
double share_per_tick(double share, double dt);

/* The share of the remaining way to take in `dt` seconds, so that 1/e is left after `time` seconds.
 * It never overshoots; a time of 0 gives 1. */
double smoothing_share(double time, double dt);
