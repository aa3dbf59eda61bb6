/* What bends a proxy's pose after its animator: aim, look-at, reach and a ragdoll. They are given
 * only what posing reads, as no tick follows them here. */
#pragma once

#include "proxies/track.h"

void show_goals(World *world, const SampleSpan *span, Character *character);

/* `nearer` is one of the span's two. */
void show_ragdoll(World *world, const SampleSpan *span, const Sample *nearer, bool is_cut,
                  Character *character);
