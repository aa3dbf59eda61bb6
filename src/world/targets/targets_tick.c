#include "world/targets/targets_tick.h"

#include "world/targets/aiming.h"
#include "world/targets/looking.h"
#include "world/targets/motion_warp.h"
#include "world/targets/reaching.h"

void targets_steer(World *world) {
    for (size_t i = 0, count = world->has_targets ? world_stepped_count(world) : 0; i < count;
         i++) {
        Character *character = world_stepped_at(world, i);
        if (character_is_warping(character) && !character->clock.stopped)
            motion_warp_steer(world, character, character_dt(world, character));
    }
}

static void follow(const World *world, Character *character) {
    double dt = character_dt(world, character);
    character->targets->before = targets_goals(character->targets);
    character->targets->has_before = true;
    motion_warp_finish(character);
    aim_follow(character, dt);
    look_at_follow(world, character, dt);
    reaches_follow(world, character, dt);
    if (targets_in_use(character->targets)) return;
    memory_free(character->targets);
    character->targets = NULL;
}

void targets_follow(World *world) {
    if (!world->has_targets) return;
    world->has_targets = world->isolated != NULL;
    for (size_t i = 0, count = world_stepped_count(world); i < count; i++) {
        Character *character = world_stepped_at(world, i);
        if (character->targets && !character->clock.stopped) follow(world, character);
        world->has_targets |= character->targets != NULL;
    }
}
