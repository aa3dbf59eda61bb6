#include "sim/animation.h"

#include "math/rotation.h"
#include "sim/world.h"

#include <stdlib.h>

#define COS_GROUND_LEAN 0.7f /* about 45° */
#define COS_WALL_LEAN 0.5f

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
        character->parameters.first[PARAMETER_LEG - FIRST_STORED_PARAMETER] = result.stride >= 0.5f;
}

/* Into the processor's cache: its inputs, and what each layer is playing now. */
static void send_for(const Animation *animation) {
    if (!animation) return;
    __builtin_prefetch(animation);
    for (int i = 0; i < ANIMATOR_MAX_LAYERS; i++)
        __builtin_prefetch(&animation->playback.layers[i]);
}

void animations_advance(World *world) {
    size_t count = world->has_animators ? world_character_count(world) : 0;
    for (size_t i = 0; i < count; i++) {
        Character *character = world_character_in_turn(world, i);
        if (i + 1 < count) send_for(world_character_at(world, i + 1)->animation);
        if (character->animation && character->animation->animator) advance(world, character);
    }
}

/* The carrier is known only as the tick left it, so the character is wound back on it by its own
 * motion, rather than taken where it is drawn. */
static Pose wound_back(const World *world, const Motor *motor, float lag) {
    return (Pose){point_add(motor->position, glms_vec3_scale(motor->velocity, -lag)),
                  yaw_rotation(motor->frame, motor->yaw - motor->turned * lag / world->dt, 0)};
}

/* A body that leans into stairs still puts its feet down plumb, or they would meet the risers.
 * One that leans further than ground can is on a wall of its own choosing. */
static versors lean_from_plumb(const Motor *motor, versors rotation) {
    vec3s up = vec3_of(0, 1, 0),
          plumb = unrotate(rotation, glms_vec3_negate(motor->gravity_direction));
    float share = glm_smoothstep(COS_WALL_LEAN, COS_GROUND_LEAN, plumb.y);
    return rotation_between(vec3_unit_or(glms_vec3_lerp(up, plumb, share), up), up,
                            vec3_of(1, 0, 0));
}

static Footing footing_of(const World *world, const Motor *motor, Pose drawn, float lag) {
    Footing footing = {
        .space = world->space,
        .filter = {.layers = motor->params.solid_layers,
                   .solids = true,
                   .ignored = motor->ignored_body},
        .time = (double)world->tick * world->dt - lag,
        .grounded = motor_grounded(motor),
    };
    const Body *ground = footing.grounded ? space_find(world->space, motor->ground.body) : NULL;
    bool carried = ground && ground->moving;
    Pose pose = carried ? wound_back(world, motor, lag) : drawn;
    footing.lean = lean_from_plumb(motor, pose.rotation);
    pose.rotation = glms_quat_mul(pose.rotation, glms_quat_conjugate(footing.lean));
    footing.pose = footing.relative = pose;
    if (ground)
        footing.drift = unrotate(pose.rotation, rotate(ground->pose.rotation, ground->conveyor));
    if (!carried) return footing;
    footing.carrier = ground->id;
    footing.relative =
        (Pose){pose_to_local(&ground->pose, pose.position),
               glms_quat_mul(glms_quat_conjugate(ground->pose.rotation), pose.rotation)};
    return footing;
}

void character_pose(const World *world, Character *character, Point position, versors rotation,
                    float lag, mat4s *joints) {
    Animation *animation = character->animation;
    const Animator *animator = animation->animator;
    PoseIntent intent;
    playback_pose(&animation->playback, animator, lag, (float)world->dt, joints,
                  animator->ik ? &intent : NULL);
    if (!animator->ik) return;
    Footing footing = footing_of(world, &character->motor, (Pose){position, rotation}, lag);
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
