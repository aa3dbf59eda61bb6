/* When the feet of a clip come down, found from the clip itself. */
#pragma once

#include "animation/animator.h"

/* Fills in `contacts` for every clip of the first layer that stands on its feet. False when memory
 * runs out. */
bool footfalls_measure(Animator *animator);

/* Follows a take from one phase to another, which may be several passes away. `lifted` has a bit
 * for each foot that is in a swing, and the new mask is given back. Calls `land` for each footfall,
 * in order. */
uint32_t footfalls_follow(const Take *take, float from, float to, uint32_t lifted,
                          void (*land)(void *context, int leg), void *context);
