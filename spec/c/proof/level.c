#include "level.h"

#include "import/model.h"

bool level_load(Level *level, const char *path) {
    char message[512];
    Model *model;
    if (model_load(NULL, path, &model, message, sizeof message) != GAIT_OK) {
        fprintf(stderr, "%s\n", message);
        return false;
    }
    *level = (Level){.path = path, .body = body_default()};
    level->body.id = 1;
    level->body.shape = BODY_MESH;
    GaitStatus status = model_collision_mesh(model, 1, &level->body.mesh);
    model_release(model);
    if (status == GAIT_OK)
        level->surface = surface_of(&level->body);
    else
        fprintf(stderr, "%s: %s\n", path, gait_status_text(status));
    return status == GAIT_OK;
}

void level_free(Level *level) {
    surface_free(&level->surface);
    mesh_release(level->body.mesh);
}
