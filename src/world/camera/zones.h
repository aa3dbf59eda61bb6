/* Camera zones: a trigger with a `view` gives that view to the cameras of characters inside it. */
#pragma once

#include "world/state/world.h"

/* Once the character's triggers are known for this tick. */
void camera_follow_zones(World *world, Character *character);

/* The key of its own view: the current one, or the one that a zone has taken it from. */
const char *camera_home_view(const Camera *camera);
