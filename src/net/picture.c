#include "net/picture.h"

#include "world/interpolation.h"
#include "world/render_offsets.h"

#define POSE_EASING_TIME 0.25f /* seconds */

void picture_take(const World *world, const Group *group, const Group *predicted,
                  const Trajectories *platforms, Picture *picture) {
    picture->character_count = group->count;
    for (int i = 0; i < group->count; i++) {
        const Character *character = world_find_character(world, group->ids[i]);
        PicturedCharacter *seen = &picture->characters[i];
        *seen = (PicturedCharacter){group->ids[i], motor_pose(&character->motor),
                                    character->teleport_count,
                                    .was_predicted = group_has(predicted, group->ids[i])};
        if (!character->animation) continue;
        seen->animator = character->animation->animator;
        seen->clips = character->animation->playback.pose;
        seen->foot_ik = character->animation->foot_ik;
    }
    picture->body_count = 0;
    for (int i = 0; i < platforms->count; i++) {
        const Body *body = space_find(world->space, platforms->items[i].body);
        if (!body) continue;
        picture->bodies[picture->body_count].id = body->id;
        picture->bodies[picture->body_count++].pose = body->pose;
    }
    const Character *player = world_find_character(world, group->ids[0]);
    input_capture(player, &picture->pending);
    picture->pending.has_look = group_has(predicted, player->motor.id);
    picture->pending.look_yaw = player->look_yaw;
    picture->pending.look_pitch = player->look_pitch;
    picture->has_camera = player->camera && picture->pending.has_look;
    if (!picture->has_camera) return;
    picture->eye = camera_eye(player);
    picture->cut_count = player->camera->cut_count;
    picture->steering = player->camera->steering;
}

static bool has_teleported(const PicturedCharacter *seen, const Character *character) {
    return seen->was_predicted && seen->teleport_count != character->teleport_count;
}

static void keep_character(World *world, const PicturedCharacter *seen, Character *character,
                           bool is_cut) {
    if (is_cut) {
        render_offset_clear(world, GAIT_TYPE_CHARACTER, seen->id);
        return;
    }
    render_offset_absorb(world, GAIT_TYPE_CHARACTER, seen->id, (Eye){.pose = seen->pose},
                         (Eye){.pose = motor_pose(&character->motor)});
    if (!character->animation || character->animation->animator != seen->animator) return;
    pose_state_ease_from(&character->animation->playback.pose, &seen->clips, POSE_EASING_TIME);
    character->animation->foot_ik = seen->foot_ik;
    character->animation->teleport_count = character->teleport_count;
}

static void keep_player(World *world, const Picture *picture, Character *player, bool is_cut) {
    input_apply(world, player, &picture->pending);
    input_apply_look(world, player, &picture->pending);
    if (is_cut) render_offset_clear(world, GAIT_TYPE_CAMERA, player->motor.id);
    if (!picture->has_camera || !player->camera) return;
    player->camera->steering = picture->steering;
    player->camera->cut_count = picture->cut_count + is_cut;
    if (!is_cut)
        render_offset_absorb(world, GAIT_TYPE_CAMERA, player->motor.id, picture->eye,
                             camera_eye(player));
}

void picture_keep(World *world, const Picture *picture) {
    for (int i = 0; i < picture->character_count; i++) {
        const PicturedCharacter *seen = &picture->characters[i];
        Character *character = world_find_character(world, seen->id);
        if (!character) continue;
        bool is_cut = has_teleported(seen, character) || (i == 0 && !seen->was_predicted);
        keep_character(world, seen, character, is_cut);
        if (i == 0) keep_player(world, picture, character, is_cut);
    }
    for (int i = 0; i < picture->body_count; i++) {
        const Body *body = space_find(world->space, picture->bodies[i].id);
        if (body)
            render_offset_absorb(world, GAIT_TYPE_BODY, body->id,
                                 (Eye){.pose = picture->bodies[i].pose}, (Eye){.pose = body->pose});
    }
}
