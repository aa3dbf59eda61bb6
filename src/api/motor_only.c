/* What gait-motor has instead of Lua, the importers, Jolt and Recast. */
#include "api/models.h"
#include "api/scripting.h"

const PhysicsHooks *const library_physics = NULL;
const NavigationHooks *const library_navigation = NULL;

GaitStatus scripting_attach(World *world, const GaitWorldDef *def, const char *const *scene) {
    (void)def, (void)scene;
    return world_fail(world, GAIT_NO_SCRIPTS, "%s", gait_status_text(GAIT_NO_SCRIPTS));
}

void scripting_detach(World *world) { (void)world; }

GaitStatus scripting_check(World *world, const char *path, Value *findings) {
    (void)path, (void)findings;
    return scripting_attach(world, NULL, NULL);
}

GaitStatus models_publish(World *world, const Model *model, const GaitModel **out) {
    (void)world, (void)model;
    *out = NULL;
    return GAIT_OK;
}

GaitStatus models_publish_body(World *world, BodyId body, const GaitModel **out) {
    (void)body;
    return models_publish(world, NULL, out);
}

void models_collect(World *world, bool all) { (void)world, (void)all; }

GaitStatus models_skin(const Model *model, const mat4s *joints, Matrices *skin) {
    (void)model, (void)joints, (void)skin;
    return GAIT_NO_SCRIPTS;
}

GaitStatus models_decode(const GaitImage *image, GaitPixels *out) {
    (void)image, (void)out;
    return GAIT_NO_SCRIPTS;
}
