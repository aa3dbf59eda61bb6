/* Giving a world its scripting side. `gait` has scripts.c for that, and `gait-motor` no_scripts.c.
 */
#pragma once

#include "gait/world.h"

/* For a world that has none. `def` has its folders, and may be NULL. With no `scene`, a failure
 * leaves the world as it was; with one, that is only fit to be destroyed. */
GaitStatus scripts_attach(GaitWorld *world, const GaitWorldDef *def, const char *const *scene);

/* Before the world is destroyed. */
void scripts_close(GaitWorld *world);
