/* Shares searches out over ticks, by count and never by the clock.
 *
 * A search runs whole on the tick on which it is served, and its work is a debt that ticks pay off.
 * Those who wait ask again on each tick. So nothing that is half done has to be saved, and there is
 * no list from which to take one who has gone. */
#pragma once

#include "world/state/world.h"

void queue_begin_tick(World *world);

/* Whether a request is served now. If so its ticket is cleared, and otherwise it is given one. */
bool queue_admits(World *world, uint32_t *ticket);

void queue_charge(World *world, uint32_t work);
