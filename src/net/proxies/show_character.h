#pragma once

#include "proxies/track.h"

/* For one tick: gives a character the state that its track now has, and animates it. Its parent has
 * been shown already. */
void show_character(World *world, ProxyTrack *track, Character *character);

/* Puts it at its place again, after its parent has moved. */
void place_character(const World *world, const ProxyTrack *track, Character *character);
