/* gait/world.h and gait/event.h. */
#include "api/world.h"

#include "api/scripts.h"
#include "world/input/players.h"
#include "world/objects/characters.h"
#include "world/objects/namesakes.h"

GaitWorldDef gait_world_def_default(void) {
    return (GaitWorldDef){.tick_rate = 60, .gravity = 9.81, .threads = 1, .seed = 1};
}

GaitStatus api_create_world(const GaitWorldDef *def, World **out) {
    WorldState state = {
        .tick_rate = def->tick_rate, .gravity = (float)def->gravity, .random = def->seed};
    if (fields_first_invalid(world_fields, &state) || def->threads < 1 ||
        def->threads > MAX_THREADS)
        return GAIT_BAD_VALUE;
    World *world = world_create(def->seed);
    if (!world) return GAIT_NO_MEMORY;
    world->state = state;
    world_follow_state(world);
    world->crowd.threads = def->threads;
    world->crowd.jobs.host = def->jobs;
    world->files = def->files;
    world->log = def->log;
    world->keeps_events = true;
    *out = world;
    return GAIT_OK;
}

GaitStatus gait_world_create(const GaitWorldDef *def, GaitWorld **out) {
    ENVIRONMENT_SCOPE;
    World *world;
    GaitStatus status = api_create_world(def, &world);
    if (status) return status;
    if (def->scripts || def->mods || def->tuning) status = scripts_attach(world, def, NULL);
    if (status && status != GAIT_SCRIPT)
        world_destroy(world);
    else
        *out = world;
    return status;
}

/* Those that it has already were planned without the library. */
GaitStatus api_need_scripts(World *world) {
    if (world->hooks) return GAIT_OK;
    GaitStatus status = scripts_attach(world, NULL, NULL);
    if (status) return api_result(world, status);
    RETURN_ENTERED(world, world_replan(world));
}

void gait_world_destroy(GaitWorld *world) {
    if (!world) return;
    if (world->holder) *world->holder = NULL;
    scripts_close(world);
    world_destroy(world);
}

const char *gait_world_error(const GaitWorld *world) { return text_of(&world->error); }

GaitStatus gait_world_step(GaitWorld *world) { RETURN_ENTERED(world, world_tick(world)); }

/* The library gives a message if it is waiting. */
static GaitStatus reload(World *world) {
    Value waiting = NIL;
    GaitStatus status = world->hooks ? world_request(world, "reload", NULL, 0, &waiting) : GAIT_OK;
    if (value_text(&waiting)) status = world_fail(world, GAIT_BUSY, "%s", value_text(&waiting));
    value_free(&waiting);
    return status;
}

GaitStatus gait_world_reload(GaitWorld *world) { RETURN_ENTERED(world, reload(world)); }

GaitStatus gait_world_feed(GaitWorld *world, const char *control, double value, int pad) {
    API_CALL(world);
    const Control *found = control_find(control, &world->error);
    return api_result(world, found ? controls_feed(world, found, value, pad) : GAIT_UNKNOWN_NAME);
}

GaitCharacterId gait_world_find_character(const GaitWorld *world, const char *name) {
    if (name) return namesakes_oldest(world, GAIT_TYPE_CHARACTER, name);
    return world->players.count ? world->players.items[0]->motor.id : 0;
}

const GaitEvent *gait_world_events(const GaitWorld *world, size_t *count) {
    *count = world->published.list.count;
    return world->published.list.items;
}
