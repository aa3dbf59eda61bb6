#include "sim/animation.h"

#include "sim/movement.h"
#include "sim/world.h"

#include <stdlib.h>

#define MIN_MULTIPLIER 1e-3f   /* to divide by */
#define MIN_AIMING_SPEED 1e-3f /* m/s; a slower velocity has no direction to speak of */

GaitStatus character_set_animator(World *world, Character *character, const Animator *animator,
                                  const Model *model) {
    if (!animator) {
        memory_free(character->animation);
        character->animation = NULL;
        return GAIT_OK;
    }
    if (!character->animation) character->animation = memory_calloc(1, sizeof(Animation));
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

static void send_footstep(void *context, int leg) {
    const Sender *sender = context;
    const Animator *animator = sender->character->animation->animator;
    const char *foot = names_text(&sender->world->names.feet, animator->legs[leg].name);
    events_send(sender->world, sender->character,
                (Event){.name = animator->footstep_event, .foot = foot});
}

/* Keeps the length of a move, and lays it along `asked`, or with none along `velocity`. It goes
 * against `asked` while both the clips and the character do, as they do going into a pivot. */
static vec2s aim_move(vec2s move, vec2s asked, vec2s velocity) {
    vec2s way = glms_vec2_norm2(asked) > 0 ? asked : velocity;
    float length = glms_vec2_norm(way);
    if (length < MIN_AIMING_SPEED) return move;
    bool skids = glms_vec2_dot(move, way) < 0 && glms_vec2_dot(velocity, way) < 0;
    return glms_vec2_scale(way, (skids ? -1.0f : 1.0f) * glms_vec2_norm(move) / length);
}

static void give_root_motion(Motor *motor, const PlaybackTick *tick, const PlaybackResult *result,
                             double dt) {
    const MotorParams *params = &motor->params;
    double turn = movement_asked_turn(motor, dt);
    if (params->use_root_motion_rotation) {
        turn = result->root.turn + result->steered * turn;
        motor->intent.root_turn = (float)turn;
    }
    /* Momentum is the character's own, so the motor's multiplier must leave it as it is. */
    float multiplier = glm_max(params->root_motion_speed_multiplier, MIN_MULTIPLIER);
    vec3s root = result->root.move;
    vec2s move =
        glms_vec2_muladds(result->momentum, (float)dt / multiplier, (vec2s){{root.x, -root.z}});
    if (result->aimed) {
        /* The motor turns before it moves. */
        vec3s velocity = vec3_turned(vec3_of(tick->velocity.x, 0, -tick->velocity.y),
                                     (float)(-turn * movement_turn_scale(motor)));
        vec2s asked = {
            {tick->parameters[PARAMETER_TRAVEL_X], tick->parameters[PARAMETER_TRAVEL_Y]}};
        move = aim_move(move, asked, (vec2s){{velocity.x, -velocity.z}});
    }
    motor->intent.root_move = vec3_of(move.x, root.y, move.y);
}

static void advance(World *world, Character *character) {
    Motor *motor = &character->motor;
    const MotorParams *params = &motor->params;
    float parameters[MAX_PARAMETERS];
    parameters_publish(world, character, parameters);
    Sender sender = {world, character};
    PlaybackTick tick = {
        .parameters = parameters,
        .dt = (float)world->dt,
        .ground_speed = params->use_root_motion_position ? -1 : parameters[PARAMETER_TRAVEL],
        .velocity = {{glms_vec3_dot(motor->velocity, motor->axes.right),
                      glms_vec3_dot(motor->velocity, motor->axes.forward)}},
        .airborne = (!motor_grounded(motor) && !motor->placed) || motor->launched,
        .steering = motor->intent.turn != 0 || motor->intent.steer != 0,
        .wants_root_motion = params->use_root_motion_position || params->use_root_motion_rotation,
        .send_event = send_event,
        .send_footstep = send_footstep,
        .context = &sender,
    };
    PlaybackResult result =
        playback_advance(&character->animation->playback, character->animation->animator, &tick);
    if (tick.wants_root_motion) give_root_motion(motor, &tick, &result, world->dt);
    if (result.stride >= 0 && !parameter_set(character, PARAMETER_LEG, result.stride >= 0.5f))
        world->failure = GAIT_NO_MEMORY;
}

/* Into the processor's cache: its parameters and inputs, and what each layer is playing now. */
static void send_for(const Character *character) {
    const Animation *animation = character->animation;
    if (!animation) return;
    if (character->parameters) prefetch_bytes(character->parameters, STORED_PARAMETERS_SIZE);
    __builtin_prefetch(animation);
    for (int i = 0; i < ANIMATOR_MAX_LAYERS; i++)
        __builtin_prefetch(&animation->playback.layers[i]);
}

void animations_advance(World *world) {
    size_t count = world->has_animators ? world_character_count(world) : 0;
    for (size_t i = 0; i < count; i++) {
        Character *character = world_character_in_turn(world, i);
        if (i + 1 < count) send_for(world_character_at(world, i + 1));
        if (character->animation && character->animation->animator) advance(world, character);
    }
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
    character->animation = memory_calloc(1, sizeof(Animation));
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
