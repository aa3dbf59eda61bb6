/* The one script that a world has of its own. */
#pragma once

#include "world/state/world.h"

/* Makes it the scene's, instead of any earlier version. It takes ownership of `source`, as
 * preset_init does. */
GaitStatus scene_set_script(World *world, const Script *script, Value source);

/* After a change to the scene, or to the world's observers. */
void world_listen(World *world);
