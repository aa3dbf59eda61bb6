#include "sim/motion.h"

#include "sim/world.h"

static Motion *find(const World *world, const Character *character, int action) {
    for (size_t i = 0; i < world->motions.count; i++) {
        Motion *motion = &world->motions.items[i];
        if (motion->character == character->motor.id && motion->action == action) return motion;
    }
    return NULL;
}

GaitStatus motion_add(World *world, const Character *character, int action, float amount) {
    Motion *motion = find(world, character, action);
    float total = amount + (motion ? motion->amount : 0);
    if (!(fabsf(total) <= MAX_ACTION_VALUE)) return GAIT_BAD_VALUE;
    if (motion)
        motion->amount = total;
    else if (!array_push(&world->motions, (Motion){character->motor.id, action, total, 0}))
        return GAIT_NO_MEMORY;
    return GAIT_OK;
}

float motion_waiting(const World *world, const Character *character, int action) {
    const Motion *motion = find(world, character, action);
    return motion ? motion->amount : 0;
}

float motion_action_value(const World *world, const Character *character, int action) {
    const Motion *motion = find(world, character, action);
    return numbers_get(&character->actions.values, action) + (motion ? motion->rate : 0);
}

void motions_take(World *world) {
    for (size_t i = 0; i < world->motions.count; i++) {
        Motion *motion = &world->motions.items[i];
        Character *character = world_find_character(world, motion->character);
        /* A notch of the wheel is a press of whatever button it is bound to. */
        if (character && motion->amount != 0) character->actions.latched |= bit_of(motion->action);
        motion->rate = (float)(motion->amount * world->tick_rate);
        motion->amount = 0;
    }
}

void motions_finish(World *world) {
    size_t kept = 0;
    for (size_t i = 0; i < world->motions.count; i++) {
        Motion motion = world->motions.items[i];
        motion.rate = 0;
        if (motion.amount != 0) world->motions.items[kept++] = motion;
    }
    world->motions.count = kept;
}
