#include "sim/animation.h"

#include "math/rotation.h"
#include "sim/world.h"

#include <stdlib.h>

GaitStatus character_set_animator(World *world, Character *character, const Animator *animator,
                                  const Model *model) {
    if (!animator) {
        free(character->animation);
        character->animation = NULL;
        return GAIT_OK;
    }
    if (!character->animation) character->animation = calloc(1, sizeof(Animation));
    Animation *animation = character->animation;
    if (!animation) return GAIT_NO_MEMORY;
    float parameters[MAX_PARAMETERS];
    parameters_publish(world, character, parameters);
    playback_bind(&animation->playback, animator, parameters);
    animation->animator = animator;
    animation->model = model;
    animation->footwork.started = false;
    world->has_animators = true;
    return GAIT_OK;
}

const Model *character_model(const Character *character) {
    return character->animation ? character->animation->model : NULL;
}

typedef struct Sender {
    World *world;
    const Character *character;
} Sender;

static void send_event(void *context, int32_t name) {
    const Sender *sender = context;
    events_send(sender->world, sender->character, (Event){.name = name});
}

static void advance(World *world, Character *character) {
    const MotorParams *params = &character->motor.params;
    float parameters[MAX_PARAMETERS];
    parameters_publish(world, character, parameters);
    Sender sender = {world, character};
    PlaybackTick tick = {
        .parameters = parameters,
        .dt = (float)world->dt,
        .ground_speed = params->use_root_motion_position ? -1 : parameters[PARAMETER_TRAVEL],
        .wants_root_motion = params->use_root_motion_position || params->use_root_motion_rotation,
        .send_event = send_event,
        .context = &sender,
    };
    PlaybackResult result =
        playback_advance(&character->animation->playback, character->animation->animator, &tick);

    vec3s move = result.root.move;
    character->motor.intent.root_move = vec3_of(move.x, move.y, -move.z);
    character->motor.intent.root_turn = result.root.turn;
    if (result.stride >= 0)
        character->parameters[PARAMETER_LEG - FIRST_STORED_PARAMETER] = result.stride >= 0.5f;
}

void animations_advance(World *world) {
    size_t count = world->has_animators ? world_character_count(world) : 0;
    for (size_t i = 0; i < count; i++) {
        Character *character = world_character_at(world, i);
        if (character->animation && character->animation->animator) advance(world, character);
    }
}

/* The carrier is known only as the tick left it, so the character is wound back on it by its own
 * motion, rather than taken where it is drawn. */
static void stand_on_carrier(const World *world, const Motor *motor, const Body *carrier, float lag,
                             Footing *footing) {
    footing->carrier = carrier->id;
    footing->pose =
        (Pose){point_add(motor->position, glms_vec3_scale(motor->velocity, -lag)),
               yaw_rotation(motor->frame, motor->yaw - motor->turned * lag / world->dt, 0)};
    footing->relative =
        (Pose){pose_to_local(&carrier->pose, footing->pose.position),
               glms_quat_mul(glms_quat_conjugate(carrier->pose.rotation), footing->pose.rotation)};
}

void character_pose(const World *world, Character *character, Point position, versors rotation,
                    float lag, mat4s *joints) {
    Animation *animation = character->animation;
    const Animator *animator = animation->animator;
    const Motor *motor = &character->motor;
    PoseIntent intent;
    playback_pose(&animation->playback, animator, lag, (float)world->dt, joints,
                  animator->ik ? &intent : NULL);
    if (!animator->ik) return;

    Footing footing = {
        .space = world->space,
        .filter = {.layers = motor->params.solid_layers,
                   .solids = true,
                   .ignored = motor->ignored_body},
        .pose = {position, rotation},
        .relative = {position, rotation},
        .time = (double)world->tick * world->dt - lag,
        .grounded = motor_grounded(motor),
    };
    const Body *ground = footing.grounded ? space_find(world->space, motor->ground.body) : NULL;
    if (ground && ground->moving) stand_on_carrier(world, motor, ground, lag, &footing);
    if (ground) footing.drift = unrotate(rotation, rotate(ground->pose.rotation, ground->conveyor));
    animation->footwork.started &= animation->teleport_count == character->teleport_count;
    animation->teleport_count = character->teleport_count;
    footwork_apply(&animation->footwork, animator, &intent, &footing, joints);
}

void write_animation_layouts(Writer *writer) {
    write_layout(writer, play_fields);
    write_layout(writer, input_playback_fields);
}

void read_animation_layouts(Reader *reader, AnimationLayouts *layouts) {
    read_layout(reader, play_fields, &layouts->play);
    read_layout(reader, input_playback_fields, &layouts->input);
}

/* A character with no rig has no layers, and nothing follows their count. */
void write_animation(const Character *character, Writer *writer) {
    const Playback *playback = character->animation ? &character->animation->playback : NULL;
    write_u8(writer, playback ? playback->layer_count : 0);
    if (!playback) return;
    for (int i = 0; i < playback->layer_count; i++) {
        write_u8(writer, playback->layers[i].count);
        for (int k = 0; k < playback->layers[i].count; k++)
            write_record(writer, play_fields, NULL, &playback->layers[i].plays[k]);
    }
    write_u8(writer, playback->input_count);
    for (int i = 0; i < playback->input_count; i++)
        write_record(writer, input_playback_fields, NULL, &playback->inputs[i]);
}

static int32_t read_at_most(Reader *reader, int limit) {
    uint8_t count = read_u8(reader);
    reader->failed |= count > limit;
    return reader->failed ? 0 : count;
}

void read_animation(World *world, Character *character, const AnimationLayouts *layouts,
                    Reader *reader) {
    int32_t layer_count = read_at_most(reader, ANIMATOR_MAX_LAYERS);
    if (layer_count == 0) return;
    character->animation = calloc(1, sizeof(Animation));
    reader->failed |= !character->animation;
    if (reader->failed) return;
    Playback *playback = &character->animation->playback;
    playback->layer_count = layer_count;
    for (LayerPlayback *layer = playback->layers; layer < playback->layers + layer_count; layer++) {
        layer->count = read_at_most(reader, LAYER_MAX_PLAYS);
        for (int i = 0; i < layer->count; i++)
            read_record(reader, &layouts->play, &world->names.layers, &layer->plays[i]);
    }
    playback->input_count = read_at_most(reader, ANIMATOR_MAX_INPUTS);
    for (int i = 0; i < playback->input_count; i++)
        read_record(reader, &layouts->input, &world->names.layers, &playback->inputs[i]);
}
