#include "proxies/show_animation.h"

#include "animation/animator/prepare.h"
#include "world/characters/animation.h"
#include "world/characters/animator_parameters.h"
#include "world/characters/play.h"

/* The fraction of a phase's error that is taken off on each tick. */
#define PHASE_GAIN 0.15f

Tick state_entered_at(const SampleSpan *span, int layer) {
    const StateSample *from = sample_state(&span->from->character, layer),
                      *to = sample_state(&span->to->character, layer);
    if (from->node == to->node && from->entered == to->entered) return 0;
    Tick end = span->to->place.tick, age = (end - (Tick)to->entered) & ENTERED_MASK;
    return age < end - span->from->place.tick ? end - age : span->from->place.tick + 1;
}

/* The sample that has the state which a layer is now in. */
static const Sample *sample_for(const ProxyTrack *track, const SampleSpan *span, int layer) {
    return track->time >= state_entered_at(span, layer) ? span->to : span->from;
}

/* An input may mean something else in the next state, so it is not blended across a change. */
static void publish(const World *world, const ProxyTrack *track, const SampleSpan *span,
                    Character *character, float parameters[MAX_PARAMETERS]) {
    const Animator *animator = character->animation->animator;
    float fraction = span->fraction;
    if (state_entered_at(span, 0)) fraction = sample_for(track, span, 0) == span->to;
    /* Its travel is to follow its motion, as it has no input. */
    character->motor.gives_way = true;
    parameters_publish(world, character, parameters);
    character->motor.gives_way = false;
    for (int i = 0; i < animator->input_count; i++)
        if (!parameter_follows_motion(animator->inputs[i].parameter))
            parameters[animator->inputs[i].parameter] = detail_between(
                span->from->character.inputs[i], span->to->character.inputs[i], fraction);
}

/* How far a state's phase is from the one that leads to a sample's, `seconds` later. */
static float phase_error(const PlayingState *playing, const Animator *animator,
                         const Sample *sample, int layer, float seconds) {
    float wanted = (float)sample_phase(&sample->character, layer) / PHASE_STEPS;
    float expected = playing->phase + playing->frequency * seconds;
    if (!playing_loops(playing, animator)) return wanted - glm_clamp_zo(expected);
    return wanted - expected - roundf(wanted - expected);
}

static void shift_phase(PlayingState *playing, const Animator *animator, float change) {
    float phase = playing->phase + change;
    playing->phase = playing_loops(playing, animator) ? phase - floorf(phase) : glm_clamp_zo(phase);
}

static bool can_play(const Animator *animator, int32_t node, int layer, uint32_t flags) {
    return node >= 0 && (size_t)node < animator->nodes.count &&
           (flags ? flags & PLAY_ON
                  : node < animator->first_clip_node &&
                        animator->states.items[animator->nodes.items[node].state].layer == layer) &&
           !animator_prepare_clip(animator, node);
}

/* `seconds` is from the end of the last tick to the sample. */
static void enter(Animation *animation, int layer, const Sample *sample, float fade, float seconds,
                  const PlaybackTick *tick) {
    const Animator *animator = animation->animator;
    const StateSample *state = sample_state(&sample->character, layer);
    PlayOverride how = {.flags = (uint32_t)state->how & PLAY_ALL_FLAGS,
                        .rate = glm_clamp(detail_of(state->rate), 0, PLAY_MAX_RATE)};
    if (!can_play(animator, state->node, layer, how.flags)) return;
    Playback *playback = &animation->playback;
    playback_play(playback, animator, layer, state->node, how, glm_clamp(fade, 0, PLAY_MAX_FADE), 0,
                  tick);
    PlayingState *playing = &playback->layers[layer].playing[0];
    playing->cross_fades = state->how & STATE_CROSS_FADES;
    float inputs[ANIMATOR_MAX_INPUTS];
    Mix mix;
    playback_inputs(playback, 0, inputs);
    mix_motion(animator, playing->node, inputs, &mix);
    float frequency = how.flags ? mix_own_frequency(&mix) * how.rate : mix.frequency;
    shift_phase(playing, animator,
                (float)sample_phase(&sample->character, layer) / PHASE_STEPS - frequency * seconds);
}

static void follow_layer(ProxyTrack *track, const SampleSpan *span, Animation *animation, int layer,
                         const PlaybackTick *tick) {
    const Sample *sample = sample_for(track, span, layer);
    const StateSample *state = sample_state(&sample->character, layer);
    PlayingState *playing = &animation->playback.layers[layer].playing[0];
    float seconds = (float)(sample->place.tick - track->time + 1) * tick->dt;
    bool is_known = track->entered[layer] >= 0;
    if (playing->node != state->node || (is_known && track->entered[layer] != state->entered)) {
        float fade = is_known ? detail_of(state->fade) : track->has_jumped ? PLAY_DEFAULT_FADE : 0;
        enter(animation, layer, sample, fade, seconds, tick);
    } else if (seconds > 0) {
        float error = phase_error(playing, animation->animator, sample, layer, seconds);
        if (fabsf(error) * PHASE_STEPS > 1 || !is_known)
            shift_phase(playing, animation->animator,
                        error * (is_known || track->has_jumped ? PHASE_GAIN : 1));
    }
    track->entered[layer] = state->entered;
}

void show_animation(World *world, ProxyTrack *track, const SampleSpan *span, Character *character) {
    Animation *animation = character->animation;
    const Motor *motor = &character->motor;
    float parameters[MAX_PARAMETERS];
    publish(world, track, span, character, parameters);
    PlaybackTick tick = {
        .parameters = parameters,
        .dt = (float)character_dt(world, character),
        .ground_speed = motor_root_moves(motor) ? -1 : parameters[PARAMETER_TRAVEL],
        .velocity = character_travel(character),
        .airborne = !motor_grounded(motor),
        .keeps_states = true,
    };
    bool stands_still = character->clock.stopped || ragdoll_holds_animator(character->ragdoll);
    if (stands_still && track->has_shown) return;
    for (int i = 0; i < animation->animator->layer_count; i++)
        follow_layer(track, span, animation, i, &tick);
    character_advance_playback(world, character, tick);
}
