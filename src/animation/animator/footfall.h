/* When the feet of a clip come down, found from the clip itself. */
#pragma once

#include "animation/animator/mix.h"

/* Fills in `contacts` for every clip of the first layer that stands on its feet. False when memory
 * runs out. */
bool footfalls_measure(Animator *animator);
void footfalls_measure_clip(const Animator *animator, ClipInstance *instance);

/* Follows the heaviest clip that steps, and calls `land` for each footfall in order. `lifted` has a
 * bit for each foot that is in a swing, and the new mask is given back. */
uint32_t footfalls_follow(const MixInterval *interval, uint32_t lifted,
                          void (*land)(void *context, int leg), void *context);
