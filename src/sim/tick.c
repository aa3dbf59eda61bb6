/* The order of a tick. */
#include "sim/animation.h"
#include "sim/triggers.h"
#include "sim/world.h"

/* Scripts may read any character's buttons, so all are brought up to date before the first runs. */
static void begin_actions(World *world) {
    size_t count = world_character_count(world);
    motions_take(world);
    for (size_t i = 0; i < count; i++) actions_begin_tick(&world_character_at(world, i)->actions);
}

static void note_starting_points(World *world) {
    world->tracks_triggers |= space_has_triggers(world->space);
    if (!world->tracks_triggers) return;
    size_t count = world_character_count(world);
    for (size_t i = 0; i < count; i++)
        if (!visits_begin_move(world_character_at(world, i))) world->failure = GAIT_NO_MEMORY;
}

/* Characters that are spawned meanwhile join in from the next phase. */
static void decide(World *world) {
    size_t count = world_character_count(world);
    for (size_t i = 0; i < count; i++) {
        Character *character = world_character_in_turn(world, i);
        if (character->abilities.count) world->hooks.send_ahead(world, i);
        character_decide(world, character);
    }
}

static void report(World *world) {
    bool any_inside = false;
    size_t count = world_character_count(world);
    for (size_t i = 0; i < count; i++) {
        Character *character = world_character_at(world, i);
        character_report(world, character);
        if (world->tracks_triggers) any_inside |= triggers_update(world, character);
    }
    world->tracks_triggers = any_inside;
}

static void run_phase(World *world, Stage stage) {
    world_run_stage(world, stage);
    world_run_stage(world, STAGE_SETTLE);
}

void world_settle(World *world) {
    world_run_stage(world, STAGE_SETTLE);
    events_deliver(world);
}

GaitStatus world_tick(World *world) {
    if (world->ticking) return GAIT_BUSY;
    world->ticking = true;
    world->failure = GAIT_OK;
    world->kept_events.count = 0;
    world->tick++;

    run_phase(world, STAGE_BEGIN);
    begin_actions(world);
    run_phase(world, STAGE_LOOK);
    note_starting_points(world);
    decide(world);
    world_run_stage(world, STAGE_SETTLE);
    animations_advance(world);
    /* Bodies move only now, so that scripts have seen them where their riders are. */
    space_advance(world->space, world->dt);
    GaitStatus status = crowd_step(world_crowd(world), world->dt);
    report(world);
    space_settle(world->space);
    events_deliver(world);
    world_run_stage(world, STAGE_PLACE);
    world_settle(world);
    motions_finish(world);

    world->ticking = false;
    return status != GAIT_OK ? status : world->failure;
}
