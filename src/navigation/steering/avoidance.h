/* Decides, a few times a second, how an agent is to leave its path for what is round it. */
#pragma once

#include "world/state/world.h"

/* `speed` is the m/s that it would go at alone, and `top_speed` that on a straight. */
GaitStatus agent_plan(World *world, Character *character, float speed, float top_speed);
