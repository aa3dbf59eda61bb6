/* gait/scene.h. */
#include "gait/scene.h"

#include "api/world.h"

struct GaitScene {
    World *world;
    GaitStatus status; /* of opening it */
    Text error;        /* likewise */
};

GaitStatus gait_scene_open(const char *scene, const GaitWorldDef *def, GaitScene **out) {
    ENVIRONMENT_SCOPE;
    if (!out) return GAIT_BAD_VALUE;
    GaitScene *opened = *out = memory_calloc(1, sizeof *opened);
    if (!opened) return GAIT_NO_MEMORY;
    opened->status = api_create_world(def, &scene, &opened->world, &opened->error);
    if (opened->world) opened->world->embedding->holder = &opened->world;
    return opened->status;
}

void gait_scene_close(GaitScene *scene) {
    if (!scene) return;
    gait_world_destroy(scene->world);
    memory_free(scene->error.items);
    memory_free(scene);
}

const char *gait_scene_error(const GaitScene *scene) {
    if (!scene) return gait_status_text(GAIT_NO_MEMORY);
    if (scene->world) return gait_world_error(scene->world);
    return scene->error.count ? text_of(&scene->error) : gait_status_text(scene->status);
}

GaitWorld *gait_scene_world(GaitScene *scene) { return scene ? scene->world : NULL; }
