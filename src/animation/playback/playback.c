#include "animation/playback/playback.h"

#include "animation/animator/footfall.h"
#include "animation/animator/prepare.h"
#include "math/smooth.h"

#include <string.h>

#define MAX_VALUE 1e9f
#define MAX_CYCLES_PER_TICK 64

/* When another clip becomes the heaviest, an event of its that is less overdue than this, and has
 * not been sent on this cycle, is still sent. */
#define EVENT_GRACE 0.25f

static const Field playing[] = {
    FIELD(PlayingState, time, FIELD_DOUBLE, .max = 1e12),
    FIELD(PlayingState, id, FIELD_U32),
    FIELD(PlayingState, phase, FIELD_FLOAT, .max = 1),
    FIELD(PlayingState, weight, FIELD_FLOAT, .max = 1),
    FIELD(PlayingState, fade, FIELD_FLOAT, .max = 1e6),
    FIELD(PlayingState, fired, FIELD_U32),
    FIELD(PlayingState, lifted, FIELD_U32),
    FIELD(PlayingState, latched, FIELD_FLOAT, .min = -MAX_VALUE, .max = MAX_VALUE,
          .length = ANIMATOR_MAX_LATCHED, .stride = sizeof(float)),
    FIELD(PlayingState, momentum, FIELD_FLOAT, .min = -MAX_VALUE, .max = MAX_VALUE, .length = 2,
          .stride = sizeof(float)),
    FIELD(PlayingState, play.flags, FIELD_U32, .max = PLAY_ALL_FLAGS),
    FIELD(PlayingState, play.layer, FIELD_U32),
    FIELD(PlayingState, play.resume, FIELD_U32),
    FIELD(PlayingState, play.rate, FIELD_FLOAT, .max = PLAY_MAX_RATE),
    FIELD(PlayingState, play.fade_out, FIELD_FLOAT, .max = PLAY_MAX_FADE),
    FIELD(PlayingState, cross_fades, FIELD_BOOL),
    FIELD(PlayingState, cadence.stairs.grade, FIELD_FLOAT, .max = MAX_VALUE),
    FIELD(PlayingState, cadence.stairs.tread, FIELD_FLOAT, .max = MAX_VALUE),
    FIELD(PlayingState, cadence.stair_distance, FIELD_FLOAT, .max = MAX_VALUE),
    FIELD(PlayingState, cadence.is_reversed, FIELD_BOOL),
};
const FieldTable playing_state_fields = FIELD_TABLE(playing);

static const Field inputs[] = {
    FIELD(InputPlayback, id, FIELD_U32),
    FIELD(InputPlayback, value, FIELD_FLOAT, .min = -MAX_VALUE, .max = MAX_VALUE),
};
const FieldTable input_playback_fields = FIELD_TABLE(inputs);

/* NO_NODE where a choice has no entry for its parameter. */
static int32_t resolve_choices(const Animator *animator, int32_t index, const float *parameters) {
    const AnimatorNode *nodes = animator->nodes.items;
    while (nodes[index].kind == NODE_CHOICE) {
        int32_t child = nodes[index].first_child, end = child + nodes[index].child_count;
        float value = roundf(parameters[nodes[index].parameter]);
        while (child < end && nodes[child].position.x != value) child++;
        if (child == end) return NO_NODE;
        index = child;
    }
    return index;
}

/* Takes the first entries instead of giving NO_NODE. */
static int32_t force_choices(const Animator *animator, int32_t index, const float *parameters) {
    int32_t node = resolve_choices(animator, index, parameters);
    if (node == NO_NODE) node = index;
    while (animator->nodes.items[node].kind == NODE_CHOICE)
        node = animator->nodes.items[node].first_child;
    return node;
}

static PlayingState initial_state(const Animator *animator, int32_t state,
                                  const float *parameters) {
    int32_t node = force_choices(animator, animator->states.items[state].node, parameters);
    return (PlayingState){.id = animator->nodes.items[node].id, .node = node, .weight = 1};
}

/* A blend's id is its children's too, and it comes before them. */
static int32_t find_node(const Animator *animator, uint32_t id) {
    for (size_t i = 0; i < animator->nodes.count; i++)
        if (animator->nodes.items[i].id == id && animator->nodes.items[i].kind != NODE_CHOICE)
            return (int32_t)i;
    return NO_NODE;
}

/* Its weight, that long after it was entered. Eased, so that a fade has no jolt at either end. */
static float fade_weight(const PlayingState *playing_state, double time) {
    return time >= playing_state->fade ? 1 : glm_smooth((float)fmax(time / playing_state->fade, 0));
}

float layer_state_weight(const LayerPlayback *layer, int index, float lag) {
    const PlayingState *current = &layer->playing[0];
    if (layer->count == 1) return 1;
    float faded_in = fade_weight(current, current->time - lag);
    if (index == 0) return faded_in;
    return layer->playing[index].weight * (1 - faded_in) / fmaxf(1 - current->weight, 1e-9f);
}

/* Scales the states that are fading out to share what the current one leaves. */
static void normalise_weights(LayerPlayback *layer) {
    float total = 0, remainder = 1 - layer->playing[0].weight;
    for (int i = 1; i < layer->count; i++) total += layer->playing[i].weight;
    if (total == 0 || remainder == 0) {
        layer->playing[0].weight = 1;
        layer->count = 1;
    }
    for (int i = 1; i < layer->count; i++)
        layer->playing[i].weight = layer->playing[i].weight / total * remainder;
}

/* -1 if the animator no longer has the layer that it was played on. */
static int layer_of(const PlayingState *playing_state, const Animator *animator) {
    if (!playing_state->play.flags) return playing_definition(playing_state, animator)->layer;
    int layer = animator->layer_count - 1;
    while (layer >= 0 && animator->layers[layer].id != playing_state->play.layer) layer--;
    return layer;
}

static void carry_over(Playback *playback, const Animator *animator, const LayerPlayback *old) {
    LayerPlayback kept = {0};
    for (int i = 0; i < old->count; i++) {
        PlayingState playing_state = old->playing[i];
        playing_state.node = find_node(animator, playing_state.id);
        if (playing_state.node == NO_NODE || animator_prepare_clip(animator, playing_state.node))
            continue;
        /* One that was stopped must not start again for want of its successor. */
        bool was_stopped = i > 0 && kept.count == 0 && playing_state.play.flags;
        if (!was_stopped && layer_of(&playing_state, animator) >= 0)
            kept.playing[kept.count++] = playing_state;
    }
    if (kept.count == 0) return;
    if (kept.count < old->count) normalise_weights(&kept);
    playback->layers[layer_of(&kept.playing[0], animator)] = kept;
}

static float input_target(const AnimatorInput *input, const float *parameters) {
    return glm_clamp(parameters[input->parameter], -MAX_VALUE, MAX_VALUE);
}

/* Passes on to the pose what a tick of `dt` has done to a layer. With none, it shows at once. */
static void show_layer(Playback *playback, const Animator *animator, int index,
                       const MixInterval *intervals, float dt, bool was_entered) {
    const LayerPlayback *layer = &playback->layers[index];
    const PlayingState *current = &layer->playing[0];
    const AnimatorState *state = playing_definition(current, animator);
    StateProgress states[LAYER_MAX_PLAYING];
    for (int i = 0; i < layer->count; i++) {
        const PlayingState *playing_state = &layer->playing[i];
        states[i] = (StateProgress){&intervals[i].mix,     playing_state->time,
                                    playing_state->phase,  playing_state->frequency,
                                    playing_state->weight, layer_state_weight(layer, i, dt)};
    }
    /* A state that follows a parameter begins where that puts it, and does not rush there. */
    if (was_entered && state->progress != NO_INPUT && !current->play.flags) states[0].frequency = 0;
    pose_state_follow(&playback->pose, animator,
                      &(LayerProgress){index, layer->count, states, dt, state->blend_time,
                                       was_entered, current->cross_fades,
                                       dt > 0 ? current->fade : 0});
}

static void bind_pose(Playback *playback, const Animator *animator) {
    if (pose_state_bind(&playback->pose, animator)) return;
    float values[ANIMATOR_MAX_INPUTS];
    playback_inputs(playback, 0, values);
    for (int i = 0; i < animator->layer_count; i++) {
        MixInterval intervals[LAYER_MAX_PLAYING];
        for (int k = 0; k < playback->layers[i].count; k++)
            layer_mix(&playback->layers[i], k, animator, values, &intervals[k].mix);
        show_layer(playback, animator, i, intervals, 0, true);
    }
}

void playback_bind(Playback *playback, const Animator *animator, const float *parameters) {
    Playback old;
    memcpy(&old, playback, offsetof(Playback, pose));
    playback->input_count = animator->input_count;
    playback->layer_count = animator->layer_count;
    for (int i = 0; i < animator->input_count; i++) {
        const AnimatorInput *input = &animator->inputs[i];
        playback->inputs[i] = (InputPlayback){input->id, input_target(input, parameters), 0};
        for (int k = 0; k < old.input_count; k++)
            if (old.inputs[k].id == input->id) playback->inputs[i] = old.inputs[k];
    }
    for (int i = 0; i < animator->layer_count; i++)
        playback->layers[i] = (LayerPlayback){
            1, {initial_state(animator, animator->layers[i].first_state, parameters)}};
    for (int i = 0; i < old.layer_count; i++) carry_over(playback, animator, &old.layers[i]);
    bind_pose(playback, animator);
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
            value = input->value + left * (float)smoothing_factor(smoothing, tick->dt);
        input->change = value - input->value;
        values[i] = input->value = value;
    }
}

static bool conditions_hold(const Animator *animator, const AnimatorTransition *transition,
                            const PlayingState *playing_state, const float *parameters) {
    for (int32_t i = 0; i < transition->condition_count; i++) {
        const AnimatorCondition *condition =
            &animator->conditions.items[transition->first_condition + i];
        float value = condition->subject >= 0               ? parameters[condition->subject]
                      : condition->subject == SUBJECT_TIME  ? (float)playing_state->time
                      : condition->subject == SUBJECT_PHASE ? playing_state->phase
                                                            : (float)(playing_state->phase == 1);
        if (!condition_passes(condition, value)) return false;
    }
    return true;
}

/* Events before the state's phase count as sent. */
static void skip_events(PlayingState *playing_state, const Mix *mix) {
    playing_state->fired = 0;
    const ClipInstance *instance = mix->dominant;
    for (size_t i = 0; instance && i < instance->events.count; i++)
        if (instance->events.items[i].phase < playing_state->phase)
            playing_state->fired |= instance->events.items[i].bit;
}

static void enter(LayerPlayback *layer, const Animator *animator,
                  const AnimatorTransition *transition, int32_t node, const PlaybackTick *tick,
                  const float *values) {
    for (int i = 0; i < layer->count; i++) layer->playing[i].momentum = tick->velocity;
    PlayingState playing_state = {.id = animator->nodes.items[node].id,
                                  .node = node,
                                  .fade = transition->fade,
                                  .cross_fades = transition->cross_fade};
    playing_state.lifted = layer->playing[0].lifted;
    playing_state.phase = transition->phase + (transition->sync ? layer->playing[0].phase : 0);
    playing_state.phase -= floorf(playing_state.phase);
    Mix mix;
    mix_motion(animator, node, values, &mix);
    skip_events(&playing_state, &mix);

    int freed = layer->count;
    if (layer->count < LAYER_MAX_PLAYING) {
        layer->count++;
    } else {
        freed = 0;
        for (int i = 1; i < layer->count; i++)
            if (layer->playing[i].weight < layer->playing[freed].weight) freed = i;
    }
    memmove(&layer->playing[1], &layer->playing[0], freed * sizeof(PlayingState));
    layer->playing[0] = playing_state;
}

/* The first that applies in a state, or NULL. `node` is where it leads, or NO_NODE if that is the
 * same state and it carries on. */
static inline const AnimatorTransition *find_transition(const Animator *animator,
                                                        const AnimatorLayer *about, int32_t state,
                                                        const PlayingState *playing_state,
                                                        const float *parameters, int32_t *node) {
    *node = NO_NODE;
    for (int32_t i = 0; i < about->transition_count; i++) {
        const AnimatorTransition *transition =
            &animator->transitions.items[about->first_transition + i];
        if (transition->required_parameter != NO_PARAMETER &&
            parameters[transition->required_parameter] == 0) {
            i += transition->skip_count;
            continue;
        }
        if ((transition->from != ANY_STATE && transition->from != state) ||
            !conditions_hold(animator, transition, playing_state, parameters))
            continue;
        if (transition->to == state && !transition->restart) return transition;
        *node = resolve_choices(animator, animator->states.items[transition->to].node, parameters);
        if (*node != NO_NODE) return transition;
    }
    return NULL;
}

/* A state of the layer's own leaves by its transitions. Failing that, and for anything else, the
 * layer goes back to the state that was interrupted, or to where that now leads. */
static void end_play(LayerPlayback *layer, const Animator *animator, int index,
                     const PlaybackTick *tick, const float *values) {
    const AnimatorLayer *about = &animator->layers[index];
    const AnimatorState *states = animator->states.items;
    const PlayingState *current = &layer->playing[0];
    int32_t played = animator->nodes.items[current->node].state, node = NO_NODE;
    if (states[played].name && states[played].layer == index)
        find_transition(animator, about, played, current, tick->parameters, &node);
    if (node == NO_NODE) {
        int32_t interrupted = find_node(animator, current->play.resume);
        int32_t state = interrupted == NO_NODE || interrupted >= animator->first_clip_node
                            ? about->first_state
                            : animator->nodes.items[interrupted].state;
        if (states[state].layer != index) state = about->first_state;
        find_transition(animator, about, state, current, tick->parameters, &node);
        if (node == NO_NODE) node = force_choices(animator, states[state].node, tick->parameters);
    }
    enter(layer, animator, &(AnimatorTransition){.fade = current->play.fade_out}, node, tick,
          values);
}

static void apply_transitions(LayerPlayback *layer, const Animator *animator, int index,
                              const PlaybackTick *tick, const float *values) {
    const PlayingState *current = &layer->playing[0];
    if (current->play.flags) {
        if (play_has_finished(current) && !(current->play.flags & PLAY_HOLD))
            end_play(layer, animator, index, tick, values);
        return;
    }
    int32_t node, state = animator->nodes.items[current->node].state;
    const AnimatorTransition *transition = find_transition(animator, &animator->layers[index],
                                                           state, current, tick->parameters, &node);
    if (node != NO_NODE) enter(layer, animator, transition, node, tick, values);
}

void playback_play(Playback *playback, const Animator *animator, int layer, int32_t node,
                   PlayOverride how, float fade, float phase, const PlaybackTick *tick) {
    PlayingState *current = &playback->layers[layer].playing[0];
    how.layer = animator->layers[layer].id;
    how.resume = current->play.flags ? current->play.resume : current->id;
    float values[ANIMATOR_MAX_INPUTS];
    playback_inputs(playback, 0, values);
    enter(&playback->layers[layer], animator, &(AnimatorTransition){.fade = fade, .phase = phase},
          force_choices(animator, node, tick->parameters), tick, values);
    current->play = how;
}

void playback_stop(Playback *playback, const Animator *animator, int layer,
                   const PlaybackTick *tick) {
    float values[ANIMATOR_MAX_INPUTS];
    playback_inputs(playback, 0, values);
    end_play(&playback->layers[layer], animator, layer, tick, values);
}

static void send_due_events(PlayingState *playing_state, const ClipInstance *instance, float from,
                            float to, const PlaybackTick *tick) {
    for (size_t i = 0; i < instance->events.count; i++) {
        const ClipEvent *event = &instance->events.items[i];
        if (event->phase > to || (playing_state->fired & event->bit)) continue;
        playing_state->fired |= event->bit;
        if (event->phase >= from - EVENT_GRACE) tick->send_event(tick->context, event->name);
    }
}

static void send_unsynced_events(const PlayingState *playing_state, const ClipInstance *instance,
                                 const PlaybackTick *tick) {
    double from = playing_state->time * instance->frequency,
           to = (playing_state->time + tick->dt) * instance->frequency;
    to = fmin(to, from + MAX_CYCLES_PER_TICK);
    for (size_t i = 0; i < instance->events.count; i++) {
        const ClipEvent *event = &instance->events.items[i];
        for (int due = (int)(ceil(to - event->phase) - ceil(from - event->phase)); due > 0; due--)
            tick->send_event(tick->context, event->name);
    }
}

/* A walk that is reversed to go backward is still a walk, and sends its events. */
static void send_reversed_events(const ClipInstance *instance, float from, float to,
                                 const PlaybackTick *tick) {
    for (size_t i = instance->events.count; i-- > 0;) {
        const ClipEvent *event = &instance->events.items[i];
        for (int due = (int)(ceilf(from - event->phase) - ceilf(to - event->phase)); due > 0; due--)
            tick->send_event(tick->context, event->name);
    }
}

/* The phase that it comes to, counting whole cycles. */
static float next_phase(PlayingState *playing_state, const Animator *animator,
                        const AnimatorState *state, const Mix *mix, const PlaybackTick *tick,
                        const float *values) {
    if (playing_state->play.flags) {
        /* It keeps its own time, as no parameter is set for it. */
        float cycles = mix_own_frequency(mix) * playing_state->play.rate * tick->dt;
        float last = playing_state->play.flags & PLAY_LOOP ? MAX_CYCLES_PER_TICK : 1;
        return mix->count ? glm_min(playing_state->phase + cycles, last) : 1;
    }
    if (state->progress != NO_INPUT) {
        float phase = values[state->progress];
        if (!state->loop) return glm_clamp_zo(phase);
        phase -= floorf(phase);
        return phase + roundf(playing_state->phase - phase);
    }
    float cycles = mix->frequency * tick->dt;
    if (state->match_speed && tick->ground_speed >= 0)
        cycles *=
            cadence_rate(&playing_state->cadence, animator, mix, state->loop && state->ik,
                         &(Pace){tick->ground_speed, tick->velocity, tick->incline, tick->dt});
    if (mix->count == 0) cycles = state->loop ? 0 : 1;
    if (state->rate != NO_INPUT) cycles *= values[state->rate];
    if (!state->loop) return glm_clamp_zo(playing_state->phase + cycles);
    return glm_clamp(playing_state->phase + cycles, -MAX_CYCLES_PER_TICK, MAX_CYCLES_PER_TICK);
}

/* Moves it to a phase that counts whole cycles, sending the events of `leader` on the way. */
static void move_to(PlayingState *playing_state, float to, bool loop, const ClipInstance *leader,
                    const PlaybackTick *tick) {
    if (leader && leader->is_unsynced) {
        send_unsynced_events(playing_state, leader, tick);
        leader = NULL;
    }
    for (float from = playing_state->phase;;
         from = 0, to -= 1) { // NOLINT(cert-flp30-c): exact steps
        if (leader) send_due_events(playing_state, leader, from, to, tick);
        if (!loop || to < 1) break;
        playing_state->fired = 0;
    }
    playing_state->phase = to < 0 ? to - floorf(to) : to;
    playing_state->time += tick->dt;
}

void layer_mix(const LayerPlayback *layer, int index, const Animator *animator, const float *values,
               Mix *mix) {
    const PlayingState *playing_state = &layer->playing[index];
    float own[ANIMATOR_MAX_INPUTS];
    if (index > 0) {
        values = memcpy(own, values, (size_t)animator->input_count * sizeof *own);
        for (int i = 0; i < ANIMATOR_MAX_LATCHED; i++)
            if (animator->latched[i] != NO_INPUT)
                own[animator->latched[i]] = playing_state->latched[i];
    }
    mix_motion(animator, playing_state->node, values, mix);
}

static void advance_state(LayerPlayback *layer, int index, const Animator *animator,
                          const PlaybackTick *tick, const float *values, MixInterval *interval) {
    PlayingState *playing_state = &layer->playing[index];
    const AnimatorState *state = playing_definition(playing_state, animator);
    const Mix *mix = &interval->mix;
    layer_mix(layer, index, animator, values, &interval->mix);
    /* Once it has been left, the parameter that gave its progress is about something else. */
    bool holds = index > 0 && state->progress != NO_INPUT && !playing_state->play.flags;
    float from = interval->from = playing_state->phase;
    float to = interval->to =
        holds ? from : next_phase(playing_state, animator, state, mix, tick, values);
    playing_state->frequency = (to - from) / tick->dt;
    move_to(playing_state, to, playing_loops(playing_state, animator),
            index == 0 && to >= from ? mix->dominant : NULL, tick);
    if (to >= from) return;
    if (index == 0 && playing_state->cadence.is_reversed && mix->dominant)
        send_reversed_events(mix->dominant, from, to, tick);
    skip_events(playing_state, mix);
}

static void advance_layer(LayerPlayback *layer, const Animator *animator, const PlaybackTick *tick,
                          const float *values, MixInterval intervals[LAYER_MAX_PLAYING]) {
    PlayingState *current = &layer->playing[0];
    if (layer->count > 1) {
        current->weight = fade_weight(current, current->time + tick->dt);
        normalise_weights(layer);
    }
    for (int i = 0; i < ANIMATOR_MAX_LATCHED; i++)
        if (animator->latched[i] != NO_INPUT) current->latched[i] = values[animator->latched[i]];
    advance_state(layer, 0, animator, tick, values, &intervals[0]);
    for (int i = 1; i < layer->count; i++)
        advance_state(layer, i, animator, tick, values, &intervals[i]);
}

/* The feet follow the heaviest state. */
static void follow_feet(LayerPlayback *layer, const Animator *animator, const PlaybackTick *tick,
                        const MixInterval *intervals) {
    PlayingState *current = &layer->playing[0];
    uint32_t all = (1u << animator->leg_count) - 1;
    current->lifted = tick->airborne ? all : current->lifted & all;
    int dominant = 0;
    for (int i = 1; i < layer->count; i++)
        if (layer->playing[i].weight > layer->playing[dominant].weight) dominant = i;
    /* A clip that plays once has footfalls of its own, instead of the last of the one before. */
    bool superseded = dominant > 0 && !playing_loops(current, animator);
    if (tick->airborne || superseded ||
        !playing_definition(&layer->playing[dominant], animator)->ik)
        return;
    current->lifted =
        footfalls_follow(&intervals[dominant], current->lifted, tick->send_footstep, tick->context);
}

static float stride_of(const PlayingState *playing_state, const Animator *animator,
                       const Mix *mix) {
    if (playing_loops(playing_state, animator))
        return glms_vec2_norm2(mix->velocity) > 0 ? playing_state->phase : -1;
    /* A start or a pivot has no cycle, but one foot bears the weight while the other is lifted. */
    if (animator->leg_count != 2 || __builtin_popcount(playing_state->lifted) != 1) return -1;
    return playing_state->lifted & 1 ? 0.5f : 0;
}

/* The current state has all of the root motion if it plays once, so that it covers its whole
 * distance whatever the fade; or if it is a fall, so that the run before it does not fade to a
 * standstill. */
static void add_root_motion(PlaybackResult *result, const LayerPlayback *layer,
                            const Animator *animator, const PlaybackTick *tick,
                            const MixInterval *intervals) {
    const AnimatorNode *nodes = animator->nodes.items;
    const PlayingState *current = &layer->playing[0];
    bool takes_over = !playing_loops(current, animator) ||
                      (tick->airborne && !nodes[current->node].has_root_motion);
    result->aimed = playing_definition(current, animator)->match_direction;
    for (int i = 0; i < (takes_over ? 1 : layer->count); i++) {
        const PlayingState *playing_state = &layer->playing[i];
        const MixInterval *interval = &intervals[i];
        float weight = takes_over ? 1 : playing_state->weight;
        RootMotion root = mix_root_motion(&interval->mix, interval->from, interval->to);
        result->root.move = vec3_add_scaled(result->root.move, root.move, weight);
        if (playing_definition(playing_state, animator)->match_turn ||
            (tick->steering && !mix_turns(&interval->mix)))
            result->steered += weight;
        else
            result->root.turn += root.turn * weight;
        bool moves = nodes[playing_state->node].has_root_motion && interval->from != interval->to;
        if (i > 0 && !moves)
            result->momentum = glms_vec2_muladds(playing_state->momentum, weight, result->momentum);
    }
}

/* An upper layer spends most of its time in a state with no motion, where only that time changes.
 */
static bool is_idle(const Playback *playback, const Animator *animator, int index) {
    const LayerPlayback *layer = &playback->layers[index];
    const PlayingState *current = &layer->playing[0];
    const LayerClips *shown = &playback->pose.layers[index];
    return index > 0 && layer->count == 1 && current->time > 0 &&
           animator->nodes.items[current->node].kind == NODE_EMPTY &&
           playing_definition(current, animator)->progress == NO_INPUT && !shown->count &&
           !shown->is_waiting && !playback->pose.transition_count;
}

PlaybackResult playback_advance(Playback *playback, const Animator *animator,
                                const PlaybackTick *tick) {
    PlaybackResult result = {.stride = -1};
    float values[ANIMATOR_MAX_INPUTS];
    follow_parameters(playback, animator, tick, values);
    for (int i = 0; i < animator->layer_count; i++) {
        LayerPlayback *layer = &playback->layers[i];
        MixInterval intervals[LAYER_MAX_PLAYING];
        if (!tick->keeps_states) apply_transitions(layer, animator, i, tick, values);
        if (is_idle(playback, animator, i)) {
            layer->playing[0].time += tick->dt;
            continue;
        }
        bool is_running = layer->playing[0].play.flags && !play_has_finished(&layer->playing[0]);
        bool was_entered = layer->playing[0].time == 0;
        advance_layer(layer, animator, tick, values, intervals);
        show_layer(playback, animator, i, intervals, tick->dt, was_entered);
        if (is_running && play_has_finished(&layer->playing[0])) result.finished |= 1u << i;
        if (i > 0) continue;
        if (tick->wants_root_motion) add_root_motion(&result, layer, animator, tick, intervals);
        if (animator->footsteps) follow_feet(layer, animator, tick, intervals);
        result.stride = stride_of(&layer->playing[0], animator, &intervals[0].mix);
    }
    return result;
}
