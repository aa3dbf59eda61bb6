/* gait/world.h. */
#include "api/world.h"

#include "api/models.h"
#include "api/scripting.h"

#include <stdio.h>

const char *gait_version(void) { return GAIT_VERSION; }

GaitWorldDef gait_world_def_default(void) {
    return (GaitWorldDef){.tick_rate = 60, .gravity = 9.81, .threads = 1, .seed = 1};
}

static GaitStatus apply_def(World *world, const GaitWorldDef *def, const char *const *scene) {
    const GaitFiles *files = &def->files;
    TRY(api_check(world, *fields_find(world_fields, "tick_rate"), gait_number(def->tick_rate)));
    TRY(api_check(world, *fields_find(world_fields, "gravity"), gait_number(def->gravity)));
    TRY(api_check_number(world, "threads", def->threads, 1, MAX_THREADS));
    if (!files->info != !files->read || !files->info != !files->list)
        return world_fail(world, GAIT_BAD_VALUE, "'files' needs all of info, read and list");
    if (def->project && !scene)
        return world_fail(world, GAIT_BAD_VALUE, "only gait_scene_open takes a 'project'");
    world->state.tick_rate = def->tick_rate;
    world->state.gravity = (float)def->gravity;
    world_apply_state(world);
    world->physics = library_physics;
    world->navigation_hooks = library_navigation;
    world->crowd.threads = def->threads;
    world->crowd.jobs.host = def->jobs;
    world->buffers_events = true;
    world->embedding->files = *files;
    world->embedding->log = def->log;
    world->embedding->keeps_models = def->keep_models;
    bool names_files = scene || (def->scripts && *def->scripts) || (def->mods && *def->mods) ||
                       (def->tuning && *def->tuning) || def->rig;
    return names_files ? api_result(world, scripting_attach(world, def, scene)) : GAIT_OK;
}

GaitStatus api_create_world(const GaitWorldDef *def, const char *const *scene, World **out,
                            Text *error) {
    GaitWorldDef usual = gait_world_def_default();
    if (!def) def = &usual;
    World *world = world_create(def->seed);
    if (world) world->embedding = memory_calloc(1, sizeof *world->embedding);
    if (!world || !world->embedding) {
        world_destroy(world);
        return GAIT_NO_MEMORY;
    }
    GaitStatus status = apply_def(world, def, scene);
    if (status) {
        text_add(error, "%s", gait_world_error(world));
        gait_world_destroy(world);
    } else {
        *out = world;
    }
    return status;
}

GaitStatus gait_world_create(const GaitWorldDef *def, GaitWorld **out) {
    ENVIRONMENT_SCOPE;
    Text error = {0};
    if (out) *out = NULL;
    GaitStatus status = out ? api_create_world(def, NULL, out, &error) : GAIT_BAD_VALUE;
    if (status && def && def->error)
        snprintf(def->error, def->error_size, "%s",
                 error.count ? text_of(&error) : gait_status_text(status));
    memory_free(error.items);
    return status;
}

void gait_world_destroy(GaitWorld *world) {
    if (!world) return;
    Embedding *embedding = world->embedding;
    if (embedding->holder) *embedding->holder = NULL;
    scripting_detach(world);
    models_collect(world, true);
    value_free(&embedding->result);
    previous_tick_free(&embedding->previous);
    memory_free(embedding->joints.items);
    memory_free(embedding->skin.items);
    memory_free(embedding->beams.drawn.items);
    memory_free(embedding->beams.points.items);
    memory_free(embedding->beams.lines.items);
    memory_free(embedding->models.items);
    memory_free(embedding);
    world_destroy(world);
}

const char *gait_world_error(const GaitWorld *world) {
    if (!world) return "'world' is NULL";
    const char *static_error =
        atomic_load_explicit(&world->embedding->static_error, memory_order_relaxed);
    return static_error ? static_error : text_of(&world->error);
}

GaitStatus gait_world_step(GaitWorld *world) {
    API_CALL;
    if (world->embedding->interpolates &&
        !previous_tick_capture(&world->embedding->previous, world))
        return api_result(world, GAIT_NO_MEMORY);
    models_collect(world, false);
    RETURN_ENTERED(world_tick(world));
}
