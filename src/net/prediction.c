#include "net/prediction.h"

#include "net/picture.h"
#include "world/camera/views.h"
#include "world/isolated_step.h"
#include "world/objects/changes.h"

Character *prediction_player(const Prediction *prediction, const World *world) {
    return prediction->group.count ? world_find_character(world, prediction->group.ids[0]) : NULL;
}

/* An isolated step reads the character's own count of ticks as the world's, and puts the world's
 * clock back afterwards. Here both are to be as the server will have them. */
void prediction_rotate_cameras(Prediction *prediction, World *world) {
    world->state.tick = prediction->tick;
    prediction->world_clock = world->state.clock;
    cameras_rotate(world);
    Character *player = prediction_player(prediction, world);
    Input *input = &prediction_at(prediction, prediction->tick)->input;
    if (!player) return;
    if (input->has_look)
        input_apply_look(world, player, input);
    else if (prediction->tick >= prediction->first_live)
        input_capture_look(world, player, input);
}

static void note_result(Prediction *prediction, World *world) {
    digest_take(world, &prediction->group, prediction->tick,
                &prediction_at(prediction, prediction->tick)->result);
}

/* The next one, whose input is in place. */
static GaitStatus run_tick(Prediction *prediction, World *world) {
    changes_flush(world); /* an observer may have removed any of them */
    Character *player = prediction_player(prediction, world);
    int64_t tick = ++prediction->tick;
    if (!player) return GAIT_OK;
    Value with[MAX_PLATFORMS + MAX_PREDICTED];
    size_t count = platforms_drive(&prediction->platforms, world, player, tick, with);
    for (int i = 1; i < prediction->group.count; i++)
        if (world_find_character(world, prediction->group.ids[i]))
            with[count++] = gait_character(prediction->group.ids[i]);
    input_apply(world, player, &prediction_at(prediction, tick)->input);
    prediction->world_clock = world->state.clock;
    world->replication->is_stepping = true;
    GaitStatus status = isolated_step_run(world, player, 1, with, count);
    world->replication->is_stepping = false;
    platforms_end_tick(&prediction->platforms, world);
    world->state.tick = tick;
    world->state.clock = prediction->world_clock;
    world_apply_state(world);
    note_result(prediction, world);
    announcer_flush(&prediction->announcer, world, tick);
    return status;
}

static GaitStatus run_until(Prediction *prediction, World *world, int64_t tick) {
    GaitStatus status = GAIT_OK;
    while (!status && prediction->tick < tick) status = run_tick(prediction, world);
    return status;
}

GaitStatus prediction_advance(Prediction *prediction, World *world) {
    const Character *player = prediction_player(prediction, world);
    if (!player) return GAIT_OK;
    Input *input = &prediction_at(prediction, prediction->tick + 1)->input;
    input_capture(player, input);
    input_limit_sticks(input);
    return run_tick(prediction, world);
}

static void guess_inputs(Prediction *prediction, Input last, bool is_waiting, int64_t until) {
    input_hold(&last);
    last.is_waiting = is_waiting;
    for (int64_t tick = prediction->tick + 1; tick <= until; tick++)
        prediction_at(prediction, tick)->input = last;
    prediction->first_live = until + 1;
}

static Group those_present(const World *world, const Group *group) {
    Group present = {0};
    for (int i = 0; i < group->count; i++)
        if (world_find_character(world, group->ids[i]))
            present.ids[present.count++] = group->ids[i];
    return present;
}

GaitStatus prediction_skip(Prediction *prediction, World *world, int ticks) {
    if (!prediction_player(prediction, world)) return GAIT_OK;
    Picture picture;
    Group group = those_present(world, &prediction->group);
    int64_t until = prediction->tick + ticks;
    picture_take(world, &group, &group, &prediction->platforms.paths, &picture);
    guess_inputs(prediction, prediction_at(prediction, prediction->tick)->input, false, until);
    GaitStatus status = run_until(prediction, world, until);
    picture_keep(world, &picture);
    return status;
}

bool prediction_can_replay(const Prediction *prediction, const Correction *correction) {
    return !correction->restarts && prediction->group.count &&
           prediction->group.ids[0] == correction->group.ids[0] &&
           correction->tick >= prediction->first_tick - 1 && correction->tick <= prediction->tick &&
           correction->tick > prediction->tick - PREDICTED_TICKS;
}

static GaitStatus restore(Prediction *prediction, World *world, const Correction *correction) {
    GaitStatus status = GAIT_OK;
    platforms_rewind(&prediction->platforms, world, &correction->platforms, correction->tick);
    for (int i = 0; !status && i < correction->group.count; i++)
        status = correction_restore(world, correction, i);
    prediction->group = correction->group;
    prediction->tick = world->state.tick = correction->tick;
    world->state.clock = correction->world.clock;
    world->state.gravity = correction->world.gravity;
    world_apply_state(world);
    return status;
}

/* Once it has been restored. `before` is the group that it had predicted. */
static bool was_wrong(Prediction *prediction, World *world, Group before) {
    Digest truth;
    int compared = 1;
    for (int i = 1; i < before.count; i++) {
        bool is_essential = i < before.essential;
        for (int k = 0; k < prediction->group.essential; k++)
            is_essential |= prediction->group.ids[k] == before.ids[i];
        if (is_essential && group_has(&prediction->group, before.ids[i])) compared = i + 1;
    }
    before.count = compared;
    digest_take(world, &before, prediction->tick, &truth);
    return digests_agree(&truth, &prediction_at(prediction, prediction->tick)->result) < compared;
}

GaitStatus prediction_correct(Prediction *prediction, World *world, const Correction *correction,
                              int64_t start_tick, Verdict *verdict) {
    Picture picture;
    Group before = prediction->group;
    bool replays = prediction_can_replay(prediction, correction);
    bool goes_on = before.count && before.ids[0] == correction->group.ids[0];
    int64_t until = replays ? prediction->tick : start_tick;
    if (!goes_on) before = (Group){0};
    picture_take(world, &correction->group, &before, &prediction->platforms.paths, &picture);
    announcer_begin_replay(&prediction->announcer, world, &before, correction->tick,
                           correction->follows_loss);
    GaitStatus status = restore(prediction, world, correction);
    verdict->was_wrong = replays ? !status && was_wrong(prediction, world, before) : goes_on;
    if (!status) note_result(prediction, world);
    if (!replays) {
        Input last;
        input_capture(prediction_player(prediction, world), &last);
        guess_inputs(prediction, last, correction->is_waiting, until);
        prediction->first_tick = correction->tick + 1;
        prediction_at(prediction, correction->tick)->input = last;
    }
    prediction->replayed_ticks += (uint64_t)(until - prediction->tick);
    if (!status) status = run_until(prediction, world, until);
    if (correction->turns) {
        picture.pending.has_look = true;
        picture.pending.look_yaw = correction->look_yaw;
        picture.pending.look_pitch = correction->look_pitch;
        picture.steering = (HeldSteering){0};
    }
    picture_keep(world, &picture);
    announcer_end_replay(&prediction->announcer, world);
    const Character *player = prediction_player(prediction, world);
    Point from = picture.characters[0].pose.position;
    verdict->metres = player ? glms_vec3_norm(point_offset(from, player->motor.position)) : 0;
    return status;
}
