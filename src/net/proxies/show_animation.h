/* A proxy's animator takes no transition of its own: it enters the states that the server's did,
 * and plays and blends them itself. */
#pragma once

#include "proxies/track.h"

/* The tick on which a layer went from its state in one sample to that in the next; or 0. */
Tick state_entered_at(const SampleSpan *span, int layer);

/* For one tick, once the character has its motion. */
void show_animation(World *world, ProxyTrack *track, const SampleSpan *span, Character *character);
