#pragma once

#include "proxies/track.h"

/* Puts a moving body where its track now is, with the velocities that it has there. */
void show_body(World *world, ProxyTrack *track);
