#include "api/scripts.h"

#include "world/state/world.h"

GaitStatus scripts_attach(GaitWorld *world, const GaitWorldDef *def, const char *const *scene) {
    (void)def, (void)scene;
    return world_fail(world, GAIT_NO_SCRIPTS, "%s", gait_status_text(GAIT_NO_SCRIPTS));
}

void scripts_close(GaitWorld *world) { (void)world; }
