#include "world/scripts/scene.h"

#include "world/parameters/layers.h"
#include "world/scripts/assignment.h"

GaitStatus scene_set_script(World *world, const Script *script, Value source) {
    Preset next, old = world->scene_preset;
    GaitStatus status = preset_init(&next, script, source, &world->names, world_error(world));
    if (status) {
        preset_free(&next);
        return status;
    }
    world->scene_preset = next;
    world->scene.preset = old.script ? &old : &world->scene_preset;
    instance_upgrade(world, NULL, &world->scene, &world->scene_preset);
    world->scene.self.shown = NULL;
    instance_resolve(world, NULL, &world->scene);
    world_listen(world);
    world_release(world, &old.table);
    preset_free(&old);
    return GAIT_OK;
}

void world_listen(World *world) {
    world->listeners =
        world->observed | (world->scene.preset ? instance_script(&world->scene)->listens : 0);
}
