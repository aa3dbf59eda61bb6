/* The two passes that a tick makes over the characters that have targets. */
#pragma once

#include "world/state/world.h"

/* Between the animators and the move. */
void targets_steer(World *world);

/* After the move, when every target is where this tick leaves it. */
void targets_follow(World *world);
