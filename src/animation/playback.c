#include "animation/playback.h"

#include "animation/footfall.h"
#include "math/smooth.h"

#include <string.h>

#define MAX_INPUT 1e9f
#define MAX_PASSES_PER_TICK 64
#define MIN_MATCHED_SPEED 0.01f /* m/s */
#define MIN_MATCH 0.25f
#define MAX_MATCH 4.0f

/* When another clip becomes the heaviest, an event of its that is less overdue than this, and has
 * not been sent on this pass, is still sent. */
#define EVENT_GRACE 0.25f

static const Field playing[] = {
    FIELD(PlayingState, time, FIELD_DOUBLE, .max = 1e12),
    FIELD(PlayingState, id, FIELD_U32),
    FIELD(PlayingState, phase, FIELD_FLOAT, .max = 1),
    FIELD(PlayingState, weight, FIELD_FLOAT, .max = 1),
    FIELD(PlayingState, fade, FIELD_FLOAT, .max = 1e6),
    FIELD(PlayingState, fired, FIELD_U32),
    FIELD(PlayingState, lifted, FIELD_U32),
    FIELD(PlayingState, latched, FIELD_FLOAT, .min = -MAX_INPUT, .max = MAX_INPUT,
          .length = ANIMATOR_MAX_LATCHED, .stride = sizeof(float)),
    FIELD(PlayingState, momentum, FIELD_FLOAT, .min = -MAX_INPUT, .max = MAX_INPUT, .length = 2,
          .stride = sizeof(float)),
};
const FieldTable playing_state_fields = FIELD_TABLE(playing);

static const Field inputs[] = {
    FIELD(InputPlayback, id, FIELD_U32),
    FIELD(InputPlayback, value, FIELD_FLOAT, .min = -MAX_INPUT, .max = MAX_INPUT),
};
const FieldTable input_playback_fields = FIELD_TABLE(inputs);

/* NO_NODE where a choice has no entry for its parameter. */
static int32_t make_choices(const Animator *animator, int32_t state, const float *parameters) {
    const AnimatorNode *nodes = animator->nodes.items;
    int32_t index = animator->states.items[state].node;
    while (nodes[index].kind == NODE_CHOICE) {
        int32_t child = nodes[index].first_child, end = child + nodes[index].child_count;
        float value = roundf(parameters[nodes[index].parameter]);
        while (child < end && nodes[child].place.x != value) child++;
        if (child == end) return NO_NODE;
        index = child;
    }
    return index;
}

static PlayingState first_play(const Animator *animator, int32_t state, const float *parameters) {
    int32_t node = make_choices(animator, state, parameters);
    if (node == NO_NODE) node = animator->states.items[state].node;
    while (animator->nodes.items[node].kind == NODE_CHOICE)
        node = animator->nodes.items[node].first_child;
    return (PlayingState){.id = animator->nodes.items[node].id, .node = node, .weight = 1};
}

/* A blend's id is its children's too, and it comes before them. */
static int32_t find_node(const Animator *animator, uint32_t id) {
    for (size_t i = 0; i < animator->nodes.count; i++)
        if (animator->nodes.items[i].id == id && animator->nodes.items[i].kind != NODE_CHOICE)
            return (int32_t)i;
    return NO_NODE;
}

/* Scales the plays that are fading out to share what the current one leaves. */
static void share_remainder(LayerPlayback *layer) {
    float total = 0, remainder = 1 - layer->playing[0].weight;
    for (int i = 1; i < layer->count; i++) total += layer->playing[i].weight;
    if (total == 0 || remainder == 0) {
        layer->playing[0].weight = 1;
        layer->count = 1;
    }
    for (int i = 1; i < layer->count; i++)
        layer->playing[i].weight = layer->playing[i].weight / total * remainder;
}

static void carry_over(Playback *playback, const Animator *animator, const LayerPlayback *old) {
    LayerPlayback kept = {0};
    for (int i = 0; i < old->count; i++) {
        PlayingState play = old->playing[i];
        play.node = find_node(animator, play.id);
        if (play.node != NO_NODE) kept.playing[kept.count++] = play;
    }
    if (kept.count == 0) return;
    if (kept.count < old->count) share_remainder(&kept);
    playback->layers[playing_definition(&kept.playing[0], animator)->layer] = kept;
}

static float input_target(const AnimatorInput *input, const float *parameters) {
    return glm_clamp(parameters[input->parameter], -MAX_INPUT, MAX_INPUT);
}

void playback_bind(Playback *playback, const Animator *animator, const float *parameters) {
    Playback old = *playback;
    *playback =
        (Playback){.input_count = animator->input_count, .layer_count = animator->layer_count};
    for (int i = 0; i < animator->input_count; i++) {
        const AnimatorInput *input = &animator->inputs[i];
        playback->inputs[i] = (InputPlayback){input->id, input_target(input, parameters), 0};
        for (int k = 0; k < old.input_count; k++)
            if (old.inputs[k].id == input->id) playback->inputs[i] = old.inputs[k];
    }
    for (int i = 0; i < animator->layer_count; i++)
        playback->layers[i] =
            (LayerPlayback){1, {first_play(animator, animator->layers[i].first_state, parameters)}};
    for (int i = 0; i < old.layer_count; i++) carry_over(playback, animator, &old.layers[i]);
}

void playback_inputs(const Playback *playback, float ago, float values[ANIMATOR_MAX_INPUTS]) {
    for (int i = 0; i < playback->input_count; i++)
        values[i] = playback->inputs[i].value - ago * playback->inputs[i].change;
}

static void follow_parameters(Playback *playback, const Animator *animator,
                              const PlaybackTick *tick, float *values) {
    for (int i = 0; i < animator->input_count; i++) {
        InputPlayback *input = &playback->inputs[i];
        float value = input_target(&animator->inputs[i], tick->parameters);
        float left = value - input->value, smoothing = animator->inputs[i].smoothing;
        if (smoothing > 0 && fabsf(left) > 1e-4f)
            value = input->value + left * (float)smoothing_share(smoothing, tick->dt);
        input->change = value - input->value;
        values[i] = input->value = value;
    }
}

static bool rule_holds(const Animator *animator, const AnimatorTransition *rule,
                       const PlayingState *play, const float *parameters) {
    for (int32_t i = 0; i < rule->test_count; i++) {
        const AnimatorCondition *test = &animator->tests.items[rule->first_test + i];
        float value = test->subject >= 0               ? parameters[test->subject]
                      : test->subject == SUBJECT_TIME  ? (float)play->time
                      : test->subject == SUBJECT_PHASE ? play->phase
                                                       : (float)(play->phase == 1);
        if (!condition_passes(test, value)) return false;
    }
    return true;
}

/* Events before the play's phase count as sent. */
static void skip_events(PlayingState *play, const Mix *mix) {
    play->fired = 0;
    const ClipInstance *take = mix->heaviest;
    for (size_t i = 0; take && i < take->events.count; i++)
        if (take->events.items[i].phase < play->phase) play->fired |= take->events.items[i].bit;
}

static void enter(LayerPlayback *layer, const Animator *animator, const AnimatorTransition *rule,
                  int32_t node, const float *values) {
    PlayingState play = {.id = animator->nodes.items[node].id, .node = node, .fade = rule->fade};
    play.lifted = layer->playing[0].lifted;
    play.phase = rule->phase + (rule->sync ? layer->playing[0].phase : 0);
    play.phase -= floorf(play.phase);
    Mix mix;
    mix_motion(animator, node, values, &mix);
    skip_events(&play, &mix);

    int freed = layer->count;
    if (layer->count < LAYER_MAX_PLAYING) {
        layer->count++;
    } else {
        freed = 0;
        for (int i = 1; i < layer->count; i++)
            if (layer->playing[i].weight < layer->playing[freed].weight) freed = i;
    }
    memmove(&layer->playing[1], &layer->playing[0], freed * sizeof(PlayingState));
    layer->playing[0] = play;
}

static void apply_rules(LayerPlayback *layer, const Animator *animator, const AnimatorLayer *about,
                        const PlaybackTick *tick, const float *values) {
    const float *parameters = tick->parameters;
    const PlayingState *play = &layer->playing[0];
    int32_t state = animator->nodes.items[play->node].state;
    for (int32_t i = 0; i < about->rule_count; i++) {
        const AnimatorTransition *rule = &animator->rules.items[about->first_rule + i];
        if (rule->needs != NO_PARAMETER && parameters[rule->needs] == 0) {
            i += rule->alike;
            continue;
        }
        if ((rule->from != ANY_STATE && rule->from != state) ||
            !rule_holds(animator, rule, play, parameters))
            continue;
        if (rule->to == state && !rule->restart) return;
        int32_t node = make_choices(animator, rule->to, parameters);
        if (node == NO_NODE) continue;
        for (int k = 0; k < layer->count; k++) layer->playing[k].momentum = tick->velocity;
        enter(layer, animator, rule, node, values);
        return;
    }
}

static void send_due_events(PlayingState *play, const ClipInstance *take, float from, float to,
                            const PlaybackTick *tick) {
    for (size_t i = 0; i < take->events.count; i++) {
        const ClipEvent *event = &take->events.items[i];
        if (event->phase > to || (play->fired & event->bit)) continue;
        play->fired |= event->bit;
        if (event->phase >= from - EVENT_GRACE) tick->send_event(tick->context, event->name);
    }
}

static void send_own_time_events(const PlayingState *play, const ClipInstance *take,
                                 const PlaybackTick *tick) {
    double from = play->time * take->frequency, to = (play->time + tick->dt) * take->frequency;
    to = fmin(to, from + MAX_PASSES_PER_TICK);
    for (size_t i = 0; i < take->events.count; i++) {
        const ClipEvent *event = &take->events.items[i];
        for (int due = (int)(ceil(to - event->phase) - ceil(from - event->phase)); due > 0; due--)
            tick->send_event(tick->context, event->name);
    }
}

/* The phase that it comes to, counting whole passes. */
static float next_phase(const PlayingState *play, const AnimatorState *state, const Mix *mix,
                        const PlaybackTick *tick, const float *values) {
    if (state->progress != NO_INPUT) {
        float phase = values[state->progress];
        if (!state->loop) return glm_clamp_zo(phase);
        phase -= floorf(phase);
        return phase + roundf(play->phase - phase);
    }
    float passes = mix->frequency * tick->dt;
    if (state->match_speed && tick->ground_speed >= 0) {
        float own_speed = glms_vec2_norm(mix->velocity);
        if (own_speed > MIN_MATCHED_SPEED)
            passes *= glm_clamp(tick->ground_speed / own_speed, MIN_MATCH, MAX_MATCH);
    }
    if (mix->count == 0) passes = state->loop ? 0 : 1;
    if (state->rate != NO_INPUT) passes *= values[state->rate];
    if (!state->loop) return glm_clamp_zo(play->phase + passes);
    return glm_clamp(play->phase + passes, -MAX_PASSES_PER_TICK, MAX_PASSES_PER_TICK);
}

/* Moves it to a phase that counts whole passes, sending the events of `leader` on the way. */
static void move_to(PlayingState *play, float to, bool loop, const ClipInstance *leader,
                    const PlaybackTick *tick) {
    if (leader && leader->keeps_own_time) {
        send_own_time_events(play, leader, tick);
        leader = NULL;
    }
    for (float from = play->phase;; from = 0, to -= 1) { // NOLINT(cert-flp30-c): exact steps
        if (leader) send_due_events(play, leader, from, to, tick);
        if (!loop || to < 1) break;
        play->fired = 0;
    }
    play->phase = to < 0 ? to - floorf(to) : to;
    play->time += tick->dt;
}

void layer_mix(const LayerPlayback *layer, int index, const Animator *animator, const float *values,
               Mix *mix) {
    const PlayingState *play = &layer->playing[index];
    float own[ANIMATOR_MAX_INPUTS];
    if (index > 0) {
        values = memcpy(own, values, (size_t)animator->input_count * sizeof *own);
        for (int i = 0; i < ANIMATOR_MAX_LATCHED; i++)
            if (animator->latched[i] != NO_INPUT) own[animator->latched[i]] = play->latched[i];
    }
    mix_motion(animator, play->node, values, mix);
}

static void advance_play(LayerPlayback *layer, int index, const Animator *animator,
                         const PlaybackTick *tick, const float *values, MixInterval *advance) {
    PlayingState *play = &layer->playing[index];
    const AnimatorState *state = playing_definition(play, animator);
    const Mix *mix = &advance->mix;
    layer_mix(layer, index, animator, values, &advance->mix);
    /* Once it has been left, the parameter that gave its progress is about something else. */
    bool holds = index > 0 && state->progress != NO_INPUT;
    float from = advance->from = play->phase;
    float to = advance->to = holds ? from : next_phase(play, state, mix, tick, values);
    play->frequency = (to - from) / tick->dt;
    move_to(play, to, state->loop, index == 0 && to >= from ? mix->heaviest : NULL, tick);
    if (to < from) skip_events(play, mix);
}

static void advance_layer(LayerPlayback *layer, const Animator *animator, const PlaybackTick *tick,
                          const float *values, MixInterval advances[LAYER_MAX_PLAYING]) {
    PlayingState *current = &layer->playing[0];
    if (layer->count > 1) {
        current->weight = playing_fade_weight(current, current->time + tick->dt);
        share_remainder(layer);
    }
    for (int i = 0; i < ANIMATOR_MAX_LATCHED; i++)
        if (animator->latched[i] != NO_INPUT) current->latched[i] = values[animator->latched[i]];
    advance_play(layer, 0, animator, tick, values, &advances[0]);
    for (int i = 1; i < layer->count; i++)
        advance_play(layer, i, animator, tick, values, &advances[i]);
}

/* The feet follow the heaviest play. */
static void follow_feet(LayerPlayback *layer, const Animator *animator, const PlaybackTick *tick,
                        const MixInterval *advances) {
    PlayingState *current = &layer->playing[0];
    uint32_t all = (1u << animator->leg_count) - 1;
    current->lifted = tick->airborne ? all : current->lifted & all;
    int heaviest = 0;
    for (int i = 1; i < layer->count; i++)
        if (layer->playing[i].weight > layer->playing[heaviest].weight) heaviest = i;
    /* A clip that plays once has footfalls of its own, in place of the last of the one before. */
    bool superseded = heaviest > 0 && !playing_definition(current, animator)->loop;
    if (tick->airborne || superseded ||
        !playing_definition(&layer->playing[heaviest], animator)->ik)
        return;
    current->lifted =
        footfalls_follow(&advances[heaviest], current->lifted, tick->send_footstep, tick->context);
}

static float stride_of(const PlayingState *play, const Animator *animator, const Mix *mix) {
    if (playing_definition(play, animator)->loop)
        return glms_vec2_norm2(mix->velocity) > 0 ? play->phase : -1;
    /* A start or a pivot has no cycle, but one foot bears the weight while the other is lifted. */
    if (animator->leg_count != 2 || __builtin_popcount(play->lifted) != 1) return -1;
    return play->lifted & 1 ? 0.5f : 0;
}

/* The current play has all of the root motion if it plays once, so that it covers its whole
 * distance whatever the fade; or if it is a fall, so that the run before it does not fade to a
 * standstill. */
static void add_root_motion(PlaybackResult *result, const LayerPlayback *layer,
                            const Animator *animator, const PlaybackTick *tick,
                            const MixInterval *advances) {
    const AnimatorNode *nodes = animator->nodes.items;
    const PlayingState *current = &layer->playing[0];
    bool takes_over = !playing_definition(current, animator)->loop ||
                      (tick->airborne && !nodes[current->node].has_root_motion);
    result->aimed = playing_definition(current, animator)->match_direction;
    for (int i = 0; i < (takes_over ? 1 : layer->count); i++) {
        const PlayingState *play = &layer->playing[i];
        const MixInterval *advance = &advances[i];
        float weight = takes_over ? 1 : play->weight;
        RootMotion root = mix_root_motion(&advance->mix, advance->from, advance->to);
        result->root.move = vec3_add_scaled(result->root.move, root.move, weight);
        if (playing_definition(play, animator)->match_turn ||
            (tick->steering && !mix_turns(&advance->mix)))
            result->steered += weight;
        else
            result->root.turn += root.turn * weight;
        bool moves = nodes[play->node].has_root_motion && advance->from != advance->to;
        if (i > 0 && !moves)
            result->momentum = glms_vec2_muladds(play->momentum, weight, result->momentum);
    }
}

PlaybackResult playback_advance(Playback *playback, const Animator *animator,
                                const PlaybackTick *tick) {
    PlaybackResult result = {.stride = -1};
    float values[ANIMATOR_MAX_INPUTS];
    follow_parameters(playback, animator, tick, values);
    for (int i = 0; i < animator->layer_count; i++) {
        LayerPlayback *layer = &playback->layers[i];
        MixInterval advances[LAYER_MAX_PLAYING];
        apply_rules(layer, animator, &animator->layers[i], tick, values);
        advance_layer(layer, animator, tick, values, advances);
        if (i > 0) continue;
        if (tick->wants_root_motion) add_root_motion(&result, layer, animator, tick, advances);
        if (animator->footsteps) follow_feet(layer, animator, tick, advances);
        result.stride = stride_of(&layer->playing[0], animator, &advances[0].mix);
    }
    return result;
}
