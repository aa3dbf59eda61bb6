#include "animation/playback.h"

#include "animation/mix.h"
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

static const Field plays[] = {
    FIELD(Play, time, FIELD_DOUBLE, .max = 1e12), FIELD(Play, id, FIELD_U32),
    FIELD(Play, phase, FIELD_FLOAT, .max = 1),    FIELD(Play, weight, FIELD_FLOAT, .max = 1),
    FIELD(Play, fade, FIELD_FLOAT, .max = 1e6),   FIELD(Play, fired, FIELD_U32),
};
const FieldTable play_fields = FIELD_TABLE(plays);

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

static Play first_play(const Animator *animator, int32_t state, const float *parameters) {
    int32_t node = make_choices(animator, state, parameters);
    if (node == NO_NODE) node = animator->states.items[state].node;
    while (animator->nodes.items[node].kind == NODE_CHOICE)
        node = animator->nodes.items[node].first_child;
    return (Play){.id = animator->nodes.items[node].id, .node = node, .weight = 1};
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
    float total = 0, remainder = 1 - layer->plays[0].weight;
    for (int i = 1; i < layer->count; i++) total += layer->plays[i].weight;
    if (total == 0 || remainder == 0) {
        layer->plays[0].weight = 1;
        layer->count = 1;
    }
    for (int i = 1; i < layer->count; i++)
        layer->plays[i].weight = layer->plays[i].weight / total * remainder;
}

static void carry_over(Playback *playback, const Animator *animator, const LayerPlayback *old) {
    LayerPlayback kept = {0};
    for (int i = 0; i < old->count; i++) {
        Play play = old->plays[i];
        play.node = find_node(animator, play.id);
        if (play.node != NO_NODE) kept.plays[kept.count++] = play;
    }
    if (kept.count == 0) return;
    if (kept.count < old->count) share_remainder(&kept);
    playback->layers[play_state(&kept.plays[0], animator)->layer] = kept;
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

static bool rule_holds(const Animator *animator, const AnimatorRule *rule, const Play *play,
                       const float *parameters) {
    for (int32_t i = 0; i < rule->test_count; i++) {
        const AnimatorTest *test = &animator->tests.items[rule->first_test + i];
        float value = test->subject >= 0               ? parameters[test->subject]
                      : test->subject == SUBJECT_TIME  ? (float)play->time
                      : test->subject == SUBJECT_PHASE ? play->phase
                                                       : (float)(play->phase == 1);
        if (!test_passes(test, value)) return false;
    }
    return true;
}

/* Events before the play's phase count as sent. */
static void skip_events(Play *play, const Mix *mix) {
    play->fired = 0;
    const Take *take = mix->heaviest;
    for (size_t i = 0; take && i < take->events.count; i++)
        if (take->events.items[i].phase < play->phase) play->fired |= take->events.items[i].bit;
}

static void enter(LayerPlayback *layer, const Animator *animator, const AnimatorRule *rule,
                  int32_t node, const float *values) {
    Play play = {.id = animator->nodes.items[node].id, .node = node, .fade = rule->fade};
    play.phase = rule->phase + (rule->sync ? layer->plays[0].phase : 0);
    play.phase -= floorf(play.phase);
    Mix mix;
    mix_motion(animator, node, values, &mix);
    skip_events(&play, &mix);

    int freed = layer->count;
    if (layer->count < LAYER_MAX_PLAYS) {
        layer->count++;
    } else {
        freed = 0;
        for (int i = 1; i < layer->count; i++)
            if (layer->plays[i].weight < layer->plays[freed].weight) freed = i;
    }
    memmove(&layer->plays[1], &layer->plays[0], freed * sizeof(Play));
    layer->plays[0] = play;
}

static void apply_rules(LayerPlayback *layer, const Animator *animator, const AnimatorLayer *about,
                        const float *parameters, const float *values) {
    const Play *play = &layer->plays[0];
    int32_t state = animator->nodes.items[play->node].state;
    for (int32_t i = 0; i < about->rule_count; i++) {
        const AnimatorRule *rule = &animator->rules.items[about->first_rule + i];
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
        enter(layer, animator, rule, node, values);
        return;
    }
}

static void send_due_events(Play *play, const Take *take, float from, float to,
                            const PlaybackTick *tick) {
    for (size_t i = 0; i < take->events.count; i++) {
        const TakeEvent *event = &take->events.items[i];
        if (event->phase > to || (play->fired & event->bit)) continue;
        play->fired |= event->bit;
        if (event->phase >= from - EVENT_GRACE) tick->send_event(tick->context, event->name);
    }
}

static void send_own_time_events(const Play *play, const Take *take, const PlaybackTick *tick) {
    double from = play->time * take->frequency, to = (play->time + tick->dt) * take->frequency;
    to = fmin(to, from + MAX_PASSES_PER_TICK);
    for (size_t i = 0; i < take->events.count; i++) {
        const TakeEvent *event = &take->events.items[i];
        for (int due = (int)(ceil(to - event->phase) - ceil(from - event->phase)); due > 0; due--)
            tick->send_event(tick->context, event->name);
    }
}

/* The phase that it comes to, counting whole passes. */
static float next_phase(const Play *play, const AnimatorState *state, const Mix *mix,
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
static void move_to(Play *play, float to, bool loop, const Take *leader, const PlaybackTick *tick) {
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

static void add_root_motion(RootMotion *total, const Mix *mix, float from, float to, float weight) {
    if (to < from) {
        add_root_motion(total, mix, to - floorf(to), from - floorf(to), -weight);
        return;
    }
    for (int i = 0; i < mix->count; i++) {
        RootMotion part = take_root_motion(mix->takes[i], from, to);
        if (part.turn != 0) part.move = vec3_turned(part.move, -part.turn);
        total->move = vec3_add_scaled(total->move, part.move, weight * mix->weights[i]);
        total->turn += part.turn * weight * mix->weights[i];
    }
}

/* `result` is NULL for the layers that give no root motion. */
static void advance_layer(LayerPlayback *layer, const Animator *animator, const PlaybackTick *tick,
                          const float *values, PlaybackResult *result) {
    Play *current = &layer->plays[0];
    if (layer->count > 1) {
        current->weight = play_faded_in(current, current->time + tick->dt);
        share_remainder(layer);
    }
    bool plays_once = !play_state(current, animator)->loop;
    for (Play *play = current; play < current + layer->count; play++) {
        const AnimatorState *state = play_state(play, animator);
        Mix mix;
        mix_motion(animator, play->node, values, &mix);
        float from = play->phase, to = next_phase(play, state, &mix, tick, values);
        float weight = plays_once ? (float)(play == current) : play->weight;
        if (result && tick->wants_root_motion && weight > 0)
            add_root_motion(&result->root, &mix, from, to, weight);
        play->frequency = (to - from) / tick->dt;
        move_to(play, to, state->loop, play == current && to >= from ? mix.heaviest : NULL, tick);
        if (to < from) skip_events(play, &mix);
        if (result && play == current && state->loop && glms_vec2_norm2(mix.velocity) > 0)
            result->stride = play->phase;
    }
}

PlaybackResult playback_advance(Playback *playback, const Animator *animator,
                                const PlaybackTick *tick) {
    PlaybackResult result = {.stride = -1};
    float values[ANIMATOR_MAX_INPUTS];
    follow_parameters(playback, animator, tick, values);
    for (int i = 0; i < animator->layer_count; i++) {
        apply_rules(&playback->layers[i], animator, &animator->layers[i], tick->parameters, values);
        advance_layer(&playback->layers[i], animator, tick, values, i == 0 ? &result : NULL);
    }
    return result;
}
