/* Takes a sample of a body or a character. `previous` is its sample as of the tick before, or all
 * zero. */
#pragma once

#include "proxies/sample.h"

void quantise_body(const World *world, const Body *body, const Sample *previous, Tick tick,
                   Sample *out);

/* `state_times` has the seconds for which each layer had been in its state, and is brought up to
 * date. A state that has begun again shows only in those. */
void quantise_character(const World *world, const Character *character, const Sample *previous,
                        Tick tick, double state_times[ANIMATOR_MAX_LAYERS], Sample *out);
