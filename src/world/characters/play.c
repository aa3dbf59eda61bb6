#include "world/characters/play.h"

#include "animation/animator/prepare.h"
#include "world/characters/animator_parameters.h"
#include "world/state/events.h"

#include <string.h>

typedef struct PlayOptions {
    Value layer;
    float fade, fade_out, rate, phase;
    bool loop, hold, root_motion;
} PlayOptions;

static const Field option_fields[] = {
    FIELD(PlayOptions, layer, FIELD_STRING),
    FIELD(PlayOptions, fade, FIELD_FLOAT, .max = PLAY_MAX_FADE, .unit = "s"),
    FIELD(PlayOptions, fade_out, FIELD_FLOAT, .max = PLAY_MAX_FADE, .unit = "s"),
    FIELD(PlayOptions, rate, FIELD_FLOAT, .min = 0.001, .max = PLAY_MAX_RATE),
    FIELD(PlayOptions, phase, FIELD_FLOAT, .max = 1),
    FIELD(PlayOptions, loop, FIELD_BOOL),
    FIELD(PlayOptions, hold, FIELD_BOOL),
    FIELD(PlayOptions, root_motion, FIELD_BOOL),
};
const FieldTable play_option_fields = FIELD_TABLE(option_fields);

/* `out` borrows from `given`. */
static GaitStatus read_options(World *world, const Value *given, PlayOptions *out) {
    *out = (PlayOptions){
        .fade = PLAY_DEFAULT_FADE, .fade_out = PLAY_DEFAULT_FADE, .rate = 1, .root_motion = true};
    if (!given || value_is_nil(given)) return GAIT_OK;
    if (given->type != GAIT_TYPE_TABLE || value_table(given).length)
        return world_fail(world, GAIT_BAD_VALUE,
                          "play's options must be a table of names, such as { fade = 0.1 }");
    Value checked;
    GaitStatus status = value_copy(given, &checked);
    if (!status)
        status = fields_check(&play_option_fields, 1, &checked, "key", "play's options",
                              world_error(world));
    value_free(&checked);
    if (!status) fields_store(play_option_fields, given, &world->names.fields, out);
    return status;
}

static GaitStatus find_layer(World *world, const Animator *animator, const char *name, int *layer) {
    Suggestion suggestion = {.word = name};
    for (*layer = 0; *layer < animator->layer_count; ++*layer)
        if (strcmp(animator->layers[*layer].name, name) == 0) return GAIT_OK;
    for (int i = 0; i < animator->layer_count; i++)
        suggestion_consider(&suggestion, animator->layers[i].name);
    return world_fail_unknown(world, "layer", &suggestion);
}

/* A state of that layer, or else of the lowest layer that has one, or else a clip. */
static int32_t find_motion(const Animator *animator, const char *name, int layer) {
    const AnimatorState *found = NULL;
    for (size_t i = 0; i < animator->states.count; i++) {
        const AnimatorState *state = &animator->states.items[i];
        if (state->name && strcmp(state->name, name) == 0 && (!found || state->layer == layer))
            found = state;
    }
    if (found) return found->node;
    const Clip *clip = rig_find_clip(animator->rig, name);
    return clip ? animator->first_clip_node + (int32_t)(clip - animator->rig->clips.items)
                : NO_NODE;
}

static GaitStatus fail_unknown_motion(World *world, const Animator *animator, const char *name) {
    Suggestion suggestion = {.word = name};
    for (size_t i = 0; i < animator->states.count; i++)
        if (animator->states.items[i].name)
            suggestion_consider(&suggestion, animator->states.items[i].name);
    for (size_t i = 0; i < animator->rig->clips.count; i++)
        suggestion_consider(&suggestion, animator->rig->clips.items[i].name);
    return world_fail_unknown(world, "clip or animator state", &suggestion);
}

static void send_finished(World *world, const Character *character, const char *name,
                          bool completed) {
    if (!event_has_listeners(world, character, EVENT_ANIMATION_FINISHED)) return;
    const Value arguments[] = {gait_string(name), gait_boolean(completed)};
    world_defer_failure(world,
                        event_emit(world, character, standard_events[EVENT_ANIMATION_FINISHED],
                                   arguments, COUNT_OF(arguments), 0));
}

static const PlayingState *current_of(const Character *character, int layer) {
    return &character->animation->playback.layers[layer].playing[0];
}

void play_send_finished(World *world, const Character *character, int layer, bool completed) {
    send_finished(world, character,
                  playing_name(current_of(character, layer), character->animation->animator),
                  completed);
}

/* Before a layer's current state is replaced. Returns the part of a tick that this needs. */
static PlaybackTick interrupt(World *world, const Character *character, int layer,
                              float parameters[MAX_PARAMETERS]) {
    const PlayingState *current = current_of(character, layer);
    if (current->play.flags && !play_has_finished(current))
        play_send_finished(world, character, layer, false);
    parameters_publish(world, character, parameters);
    return (PlaybackTick){.parameters = parameters, .velocity = character_travel(character)};
}

static void mix_current(const Character *character, int layer, Mix *mix) {
    const Animation *animation = character->animation;
    float inputs[ANIMATOR_MAX_INPUTS];
    playback_inputs(&animation->playback, 0, inputs);
    mix_motion(animation->animator, current_of(character, layer)->node, inputs, mix);
}

static double seconds_left(const Character *character, int layer) {
    const PlayingState *current = current_of(character, layer);
    Mix mix;
    mix_current(character, layer, &mix);
    return mix.count ? (1.0 - current->phase) / (mix_own_frequency(&mix) * current->play.rate) : 0;
}

GaitStatus character_play(World *world, Character *character, const char *name,
                          const Value *options, double *seconds) {
    PlayOptions chosen;
    if (seconds) *seconds = 0;
    GaitStatus status = read_options(world, options, &chosen);
    if (status) return status;
    if (!character->animation) {
        if (!chosen.loop) send_finished(world, character, name, true);
        return GAIT_OK;
    }
    const Animator *animator = character->animation->animator;
    const char *layer_name = value_text(&chosen.layer);
    int layer = 0;
    if (layer_name) status = find_layer(world, animator, layer_name, &layer);
    if (status) return status;
    int32_t node = find_motion(animator, name, layer);
    if (node == NO_NODE) return fail_unknown_motion(world, animator, name);
    status = animator_prepare_clip(animator, node);
    if (status) return status;
    if (!layer_name) layer = animator->states.items[animator->nodes.items[node].state].layer;

    PlayOverride how = {.flags = PLAY_ON | (chosen.loop ? PLAY_LOOP : 0) |
                                 (chosen.hold ? PLAY_HOLD : 0) |
                                 (chosen.root_motion ? PLAY_ROOT_MOTION : 0),
                        .rate = chosen.rate,
                        .fade_out = chosen.fade_out};
    float parameters[MAX_PARAMETERS];
    PlaybackTick tick = interrupt(world, character, layer, parameters);
    /* A phase of 1 would wrap round to the start. */
    float phase = glm_min(chosen.phase, nextafterf(1, 0));
    playback_play(&character->animation->playback, animator, layer, node, how, chosen.fade, phase,
                  &tick);
    if (seconds) *seconds = seconds_left(character, layer);
    return GAIT_OK;
}

void character_stop_playing(World *world, Character *character, const char *name) {
    Animation *animation = character->animation;
    for (int layer = 0; animation && layer < animation->animator->layer_count; layer++) {
        const PlayingState *current = current_of(character, layer);
        if (!current->play.flags ||
            (name && strcmp(playing_name(current, animation->animator), name) != 0))
            continue;
        float parameters[MAX_PARAMETERS];
        PlaybackTick tick = interrupt(world, character, layer, parameters);
        playback_stop(&animation->playback, animation->animator, layer, &tick);
    }
}

GaitStatus character_playing(World *world, const Character *character, const char *layer,
                             Playing *out) {
    *out = (Playing){0};
    if (!character->animation) return GAIT_OK;
    const Animator *animator = character->animation->animator;
    int index = 0;
    GaitStatus status = layer ? find_layer(world, animator, layer, &index) : GAIT_OK;
    if (status) return status;
    const PlayingState *current = current_of(character, index);
    Mix mix;
    mix_current(character, index, &mix);
    *out = (Playing){playing_name(current, animator),
                     mix.dominant ? mix.dominant->clip->name : NULL, current->phase};
    return GAIT_OK;
}
