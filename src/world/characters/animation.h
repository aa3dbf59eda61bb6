/* A character's animator, and its place in a tick. */
#pragma once

#include "world/state/world.h"

/* Returns it its archetype's animator, or none. What was playing carries on by name. */
GaitStatus character_sync_animator(World *world, Character *character);

/* One character's alone, giving its events to the queue. The tick needs no callbacks. */
PlaybackResult character_advance_playback(World *world, Character *character, PlaybackTick tick);

/* Advances every animator, giving root motion to the motors and events to the queue. */
void animations_advance(World *world);
