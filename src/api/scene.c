/* gait/scene.h. */
#include "gait/scene.h"

#include "api/scripts.h"
#include "api/world.h"

struct GaitScene {
    World *world;
    Text error; /* of opening it */
};

GaitStatus gait_scene_open(const char *scene, const GaitWorldDef *def, GaitScene **out) {
    ENVIRONMENT_SCOPE;
    GaitScene *opened = *out = memory_calloc(1, sizeof *opened);
    GaitStatus status = opened ? api_create_world(def, &opened->world) : GAIT_NO_MEMORY;
    if (status) {
        if (opened) text_add(&opened->error, "%s", gait_status_text(status));
        return status;
    }
    opened->world->holder = &opened->world;
    status = api_result(opened->world, scripts_attach(opened->world, def, &scene));
    if (!status) return GAIT_OK;
    text_add(&opened->error, "%s", gait_world_error(opened->world));
    gait_world_destroy(opened->world);
    return status;
}

void gait_scene_close(GaitScene *scene) {
    if (!scene) return;
    gait_world_destroy(scene->world);
    memory_free(scene->error.items);
    memory_free(scene);
}

const char *gait_scene_error(const GaitScene *scene) {
    if (!scene) return gait_status_text(GAIT_NO_MEMORY);
    return scene->world ? gait_world_error(scene->world) : text_of(&scene->error);
}

GaitWorld *gait_scene_world(GaitScene *scene) { return scene->world; }
