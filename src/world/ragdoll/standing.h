/* Where a character that is a ragdoll can stand up. */
#pragma once

#include "world/state/world.h"

typedef struct Standing {
    Point position;
    bool on_ground;
    bool is_far; /* no place was found near it */
} Standing;

/* The nearest place to its hips that has room for the shape that it started with, and that no wall
 * hides from them. If there is none, it is where the character last stood. */
Standing ragdoll_find_standing(World *world, const Character *character);
