/* Giving a world its scripting side. `gait` has scripting.c for that, and `gait-motor`
 * motor_only.c. */
#pragma once

#include "gait/world.h"
#include "world/state/navigation.h"
#include "world/state/physics.h"

/* What simulates the props of every world; NULL in `gait-motor`. */
extern const PhysicsHooks *const library_physics;
/* Likewise, what finds their paths. */
extern const NavigationHooks *const library_navigation;

/* For a world that has none. With no `def`, a failure leaves the world as it was. With one, which
 * has its folders, a failure leaves it fit only to be destroyed. `scene` may be NULL. */
GaitStatus scripting_attach(GaitWorld *world, const GaitWorldDef *def, const char *const *scene);

/* If it has one. Unless no script has been loaded, the world is then fit only to be destroyed. */
void scripting_detach(GaitWorld *world);

/* Runs gait.check in a Lua state of its own, and gives its findings as an owned value. */
GaitStatus scripting_check(GaitWorld *world, const char *path, Value *findings);
