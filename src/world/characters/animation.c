#include "world/characters/animation.h"

#include "world/characters/animator_parameters.h"
#include "world/characters/incline.h"
#include "world/characters/movement.h"
#include "world/characters/play.h"
#include "world/state/events.h"
#include "world/targets/aiming.h"

#define MIN_MULTIPLIER 1e-3f   /* to divide by */
#define MIN_AIMING_SPEED 1e-3f /* m/s; a slower velocity has no direction to speak of */

GaitStatus character_sync_animator(World *world, Character *character) {
    const Animator *animator = character->archetype->animator;
    if (character->animation) offset_cache_clear(&character->animation->offsets);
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
    animation->foot_ik.started = animation->contacts.started = false;
    world->has_animators = true;
    return GAIT_OK;
}

typedef struct Sender {
    World *world;
    const Character *character;
} Sender;

static void send_event(void *context, int32_t name) {
    const Sender *sender = context;
    event_send(sender->world, sender->character, name, NIL, NIL);
}

static void send_footstep(void *context, int leg) {
    const Sender *sender = context;
    const Animator *animator = sender->character->animation->animator;
    const char *foot = names_text(&sender->world->names.feet, animator->legs[leg].name);
    event_send(sender->world, sender->character, animator->footstep_event, gait_string(foot), NIL);
}

PlaybackResult character_advance_playback(World *world, Character *character, PlaybackTick tick) {
    Animation *animation = character->animation;
    tick.send_event = send_event;
    tick.send_footstep = send_footstep;
    tick.context = &(Sender){world, character};
    PlaybackResult result = playback_advance(&animation->playback, animation->animator, &tick);
    for (uint32_t rest = result.finished; rest; rest &= rest - 1)
        play_send_finished(world, character, __builtin_ctz(rest), true);
    return result;
}

/* Keeps the length of a move, and lays it along `requested`, or with none along `velocity`. It goes
 * against `requested` while both the clips and the character do, as they do going into a pivot. */
static vec2s redirect_move(vec2s move, vec2s requested, vec2s velocity) {
    vec2s direction = glms_vec2_norm2(requested) > 0 ? requested : velocity;
    float length = glms_vec2_norm(direction);
    if (length < MIN_AIMING_SPEED) return move;
    bool skids = glms_vec2_dot(move, direction) < 0 && glms_vec2_dot(velocity, direction) < 0;
    return glms_vec2_scale(direction, (skids ? -1.0f : 1.0f) * glms_vec2_norm(move) / length);
}

static void apply_root_motion(Motor *motor, const PlaybackTick *tick, const PlaybackResult *result,
                              double dt) {
    const MotorParams *params = &motor->params;
    double turn = movement_requested_turn(motor, dt);
    motor->intent.root_turns = motor->intent.root_moves && result->root.turn != 0;
    if (motor_root_turns(motor)) {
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
        vec2s requested = {
            {tick->parameters[PARAMETER_TRAVEL_X], tick->parameters[PARAMETER_TRAVEL_Y]}};
        move = redirect_move(move, requested, (vec2s){{velocity.x, -velocity.z}});
    }
    motor->intent.root_move = vec3_of(move.x, root.y, move.y);
}

static void advance(World *world, Character *character) {
    Motor *motor = &character->motor;
    const MotorParams *params = &motor->params;
    float parameters[MAX_PARAMETERS];
    parameters_publish(world, character, parameters);
    double dt = character_dt(world, character);
    Animation *animation = character->animation;
    motor->intent.root_moves = playback_drives_root(&animation->playback, animation->animator);
    PlaybackTick tick = {
        .parameters = parameters,
        .dt = (float)dt,
        .ground_speed = motor_root_moves(motor) ? -1 : parameters[PARAMETER_TRAVEL],
        .velocity = character_travel(character),
        .incline = animator_fits_inclines(animation->animator) ? incline_under(world->space, motor)
                                                               : (Incline){0},
        .airborne = (!motor_grounded(motor) && !motor->placed) || motor->launched,
        .steering = motor->intent.turn != 0 || motor->intent.steer != 0,
        .wants_root_motion = motor_root_moves(motor) || params->use_root_motion_rotation,
    };
    PlaybackResult result = character_advance_playback(world, character, tick);
    if (tick.wants_root_motion) apply_root_motion(motor, &tick, &result, dt);
    aim_notice(world, character);
    if (result.stride >= 0)
        world_defer_failure(world,
                            parameter_store(character, PARAMETER_LEG, result.stride >= 0.5f));
}

/* Into the processor's cache: its parameters and inputs, and what each layer is playing now. */
static void prefetch_playback(const Character *character) {
    const Animation *animation = character->animation;
    if (!animation) return;
    if (character->parameters) prefetch_bytes(character->parameters, STORED_PARAMETERS_SIZE);
    __builtin_prefetch(animation);
    __builtin_prefetch(&animation->playback.pose);
    for (int i = 0; i < character->archetype->animator->layer_count; i++) {
        __builtin_prefetch(&animation->playback.layers[i]);
        __builtin_prefetch(&animation->playback.pose.layers[i]);
    }
}

/* That of a character which this tick does not step is kept for the tick that does. */
static void apply_host_root_motions(World *world) {
    size_t kept = 0;
    for (size_t i = 0; i < world->root_motions.count; i++) {
        HostRootMotion given = world->root_motions.items[i];
        Character *character = world_find_character(world, given.character);
        if (!character || character->clock.stopped) continue;
        if (!world_is_stepped(world, character)) {
            world->root_motions.items[kept++] = given;
            continue;
        }
        Motor *motor = &character->motor;
        motor->intent.root_move = given.move;
        motor->intent.root_turn =
            given.turn != 0 ? given.turn
                            : (float)movement_requested_turn(motor, character_dt(world, character));
    }
    world->root_motions.count = kept;
}

void animations_advance(World *world) {
    size_t count = world->has_animators ? world_stepped_count(world) : 0;
    for (size_t i = 0; i < count; i++) {
        Character *character = world_stepped_prefetched(world, i);
        if (i + 1 < count) prefetch_playback(world_stepped_at(world, i + 1));
        if (character->animation && !character->clock.stopped &&
            !ragdoll_holds_animator(character->ragdoll))
            advance(world, character);
    }
    apply_host_root_motions(world);
}
