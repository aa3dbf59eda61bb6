#include "animation/playback/pose_state.h"

#include "animation/animator/prepare.h"

#include <string.h>

#define MAX_FREQUENCY 1e9f /* cycles a second */
#define MAX_SECONDS 1e6

static const Field clip_fields[] = {
    FIELD(ActiveClip, key, FIELD_U32),
    FIELD(ActiveClip, state, FIELD_INT, .max = INT32_MAX),
    FIELD(ActiveClip, phase, FIELD_FLOAT, .max = 1),
    FIELD(ActiveClip, frequency, FIELD_FLOAT, .min = -MAX_FREQUENCY, .max = MAX_FREQUENCY),
    FIELD(ActiveClip, weight, FIELD_FLOAT, .max = 1),
    FIELD(ActiveClip, earlier_weight, FIELD_FLOAT, .max = 1),
};
const FieldTable active_clip_fields = FIELD_TABLE(clip_fields);

static const Field layer_fields[] = {
    FIELD(LayerClips, id, FIELD_U32),
    FIELD(LayerClips, cross_fades, FIELD_BOOL),
    FIELD(LayerClips, is_waiting, FIELD_BOOL),
    FIELD(LayerClips, count, FIELD_INT, .max = LAYER_MAX_CLIPS),
};
const FieldTable layer_clips_fields = FIELD_TABLE(layer_fields);

static const Field transition_fields[] = {
    FIELD(Inertialisation, layer, FIELD_INT, .max = ANIMATOR_MAX_LAYERS - 1),
    FIELD(Inertialisation, age, FIELD_FLOAT, .max = MAX_SECONDS),
    FIELD(Inertialisation, duration, FIELD_FLOAT, .max = MAX_SECONDS),
    FIELD(Inertialisation, from_count, FIELD_INT, .max = LAYER_MAX_CLIPS),
    FIELD(Inertialisation, to_count, FIELD_INT, .max = LAYER_MAX_CLIPS),
};
const FieldTable inertialisation_fields = FIELD_TABLE(transition_fields);

static bool bind_clips(ActiveClip *clips, int32_t count, const Animator *animator) {
    for (ActiveClip *clip = clips; clip < clips + count; clip++) {
        clip->node = animator_find_key(animator, clip->key);
        if (clip->node == NO_NODE || animator_prepare_clip(animator, clip->node) != GAIT_OK ||
            animator->nodes.items[clip->node].kind != NODE_CLIP)
            return false;
    }
    return true;
}

bool pose_state_bind(PoseState *state, const Animator *animator) {
    bool fits = bind_clips(state->transition_clips, state->transition_clip_count, animator);
    for (int i = 0; i < animator->layer_count; i++)
        fits = fits && state->layers[i].id == animator->layers[i].id &&
               bind_clips(state->layers[i].items, state->layers[i].count, animator);
    for (int i = 0; i < state->transition_count; i++) {
        Inertialisation *transition = &state->transitions[i];
        fits &= transition->layer < animator->layer_count && transition->age < transition->duration;
        transition->serial = ++state->last_serial;
    }
    if (fits) return true;
    state->transition_count = state->transition_clip_count = 0;
    for (int i = 0; i < ANIMATOR_MAX_LAYERS; i++) {
        memset(&state->layers[i], 0, offsetof(LayerClips, items));
        state->layers[i].id = animator->layers[i].id;
    }
    return false;
}

/* Ends a layer's transitions, of the first `count` of all. */
static void end_transitions(PoseState *state, int layer, int count) {
    int kept = 0;
    ActiveClip *next = state->transition_clips, *kept_end = next;
    for (int i = 0; i < state->transition_count; i++) {
        Inertialisation transition = state->transitions[i];
        size_t clip_count = (size_t)transition.from_count + (size_t)transition.to_count;
        if (i >= count || transition.layer != layer) {
            state->transitions[kept++] = transition;
            memmove(kept_end, next, clip_count * sizeof *next);
            kept_end += clip_count;
        }
        next += clip_count;
    }
    state->transition_count = kept;
    state->transition_clip_count = (int32_t)(kept_end - state->transition_clips);
}

/* A transition fades out those that it interrupted, so they end with it. */
static void age_transitions(PoseState *state, int layer, float dt) {
    int ended = 0;
    for (int i = 0; i < state->transition_count; i++) {
        Inertialisation *transition = &state->transitions[i];
        if (transition->layer != layer) continue;
        transition->age += dt;
        if (transition->age >= transition->duration) ended = i + 1;
    }
    if (ended) end_transitions(state, layer, ended);
}

static const ClipInstance *instance_of(const Animator *animator, const ActiveClip *clip) {
    return &animator->nodes.items[clip->node].instance;
}

static void follow_state(ActiveClip *clip, const ClipInstance *instance,
                         const StateProgress *state) {
    clip->phase = state->phase;
    clip->frequency = glm_clamp(state->frequency, -MAX_FREQUENCY, MAX_FREQUENCY);
    if (!instance->is_unsynced) return;
    double cycles = state->time * instance->frequency;
    clip->phase = (float)(cycles - floor(cycles));
    clip->frequency = instance->frequency;
}

/* The clip's place in the list. It is added if need be, in place of the lightest if there is no
 * room. */
static int find_or_add(LayerClips *clips, int32_t node, int state, const float *wanted) {
    for (int i = 0; i < clips->count; i++)
        if (clips->items[i].node == node && clips->items[i].state == state) return i;
    int place = clips->count < LAYER_MAX_CLIPS ? clips->count++ : 0;
    if (place > 0 || clips->count == 1) {
        clips->items[place].weight = 0;
    } else {
        for (int i = 1; i < clips->count; i++)
            if (wanted[i] + clips->items[i].weight < wanted[place] + clips->items[place].weight)
                place = i;
    }
    clips->items[place].node = node;
    clips->items[place].state = state;
    return place;
}

/* Lists every clip that the states play, and gives the weight that they want for each in the list:
 * at the end of the tick, or else `at_start`. */
static void list_clips(LayerClips *clips, const Animator *animator, const LayerProgress *progress,
                       bool at_start, float wanted[LAYER_MAX_CLIPS]) {
    memset(wanted, 0, LAYER_MAX_CLIPS * sizeof *wanted);
    for (int index = clips->cross_fades ? progress->count : 1; index-- > 0;) {
        const StateProgress *state = &progress->states[index];
        float share = !clips->cross_fades ? 1 : at_start ? state->earlier_weight : state->weight;
        for (int i = 0; i < state->mix->count && share > 0; i++) {
            int32_t node = animator_node_of(animator, state->mix->clips[i]);
            int place = find_or_add(clips, node, index, wanted);
            clips->items[place].key = animator->nodes.items[node].key;
            wanted[place] = glm_min(share * state->mix->weights[i], 1);
        }
    }
}

static void drop_unweighted(LayerClips *clips) {
    int kept = 0;
    for (int i = 0; i < clips->count; i++)
        if (clips->items[i].weight > 0) clips->items[kept++] = clips->items[i];
    clips->count = kept;
}

/* For a clip whose state is not followed. */
static void coast(ActiveClip *clip, const Animator *animator, float dt) {
    clip->phase = active_clip_phase(clip, instance_of(animator, clip), -dt);
    clip->earlier_weight = clip->weight;
}

/* Moves the weights straight toward those wanted, so a parameter that sweeps across a blend does
 * not flash each clip that it passes. */
static void follow_states(LayerClips *clips, const Animator *animator,
                          const LayerProgress *progress) {
    float wanted[LAYER_MAX_CLIPS], distance = 0;
    drop_unweighted(clips);
    list_clips(clips, animator, progress, false, wanted);
    for (int i = 0; i < clips->count; i++) distance += fabsf(wanted[i] - clips->items[i].weight);
    float seconds = clips->cross_fades ? 0 : distance / 2 * progress->blend_time;
    for (int i = 0; i < clips->count; i++) {
        ActiveClip *clip = &clips->items[i];
        if (clip->state < progress->count)
            follow_state(clip, instance_of(animator, clip), &progress->states[clip->state]);
        else
            coast(clip, animator, progress->dt);
        clip->earlier_weight = clip->weight;
        clip->weight = seconds > progress->dt
                           ? glm_lerp(clip->weight, wanted[i], progress->dt / seconds)
                           : wanted[i];
    }
    clips->cross_fades &= progress->count > 1;
}

/* What a layer shows at the start of the tick, once its current state has been entered. */
static LayerClips clips_on_entry(const LayerClips *before, const Animator *animator,
                                 const LayerProgress *progress) {
    /* An upper layer with no motion has no pose to be offset from, so its weight fades instead. */
    bool is_partial = progress->states[0].mix->count == 0 || before->count == 0;
    for (int i = 1; before->cross_fades && i < progress->count; i++)
        is_partial |= progress->states[i].mix->count == 0;
    LayerClips clips = {.id = before->id,
                        .cross_fades = progress->count > 1 &&
                                       (progress->cross_fades || (progress->layer && is_partial))};
    float wanted[LAYER_MAX_CLIPS];
    list_clips(&clips, animator, progress, true, wanted);
    for (int i = 0; i < clips.count; i++) {
        ActiveClip *clip = &clips.items[i];
        follow_state(clip, instance_of(animator, clip), &progress->states[clip->state]);
        clip->weight = wanted[i];
        coast(clip, animator, -progress->dt);
    }
    return clips;
}

static bool show_the_same(const LayerClips *a, const LayerClips *b) {
    /* Less than this is rounding. */
    const float tolerance = 1e-5f;
    int matched = 0;
    for (const ActiveClip *clip = a->items; clip < a->items + a->count; clip++)
        for (const ActiveClip *other = b->items; other < b->items + b->count; other++)
            matched += clip->node == other->node && fabsf(clip->phase - other->phase) < tolerance &&
                       fabsf(clip->weight - other->weight) < tolerance;
    return matched == a->count && matched == b->count;
}

static void add_transition_clips(PoseState *state, const LayerClips *clips) {
    memcpy(state->transition_clips + state->transition_clip_count, clips->items,
           (size_t)clips->count * sizeof *clips->items);
    state->transition_clip_count += clips->count;
}

/* False if there is no room. A cross-fade may need an offset too, as it brings back the states
 * that an inertialised transition had hidden. */
static bool begin_transition(PoseState *state, const Animator *animator,
                             const LayerProgress *progress) {
    LayerClips *shown = &state->layers[progress->layer];
    drop_unweighted(shown);
    LayerClips entered = clips_on_entry(shown, animator, progress);
    bool is_hidden = progress->layer && (shown->count == 0 || entered.count == 0);
    if (progress->fade <= progress->dt || is_hidden) {
        end_transitions(state, progress->layer, state->transition_count);
    } else if (!show_the_same(shown, &entered)) {
        if (state->transition_count == POSE_MAX_TRANSITIONS ||
            state->transition_clip_count + shown->count + entered.count > POSE_MAX_TRANSITION_CLIPS)
            return false;
        state->transitions[state->transition_count++] =
            (Inertialisation){progress->layer, progress->dt,  progress->fade,
                              shown->count,    entered.count, ++state->last_serial};
        add_transition_clips(state, shown);
        add_transition_clips(state, &entered);
    }
    memcpy(shown, &entered,
           offsetof(LayerClips, items) + (size_t)entered.count * sizeof(ActiveClip));
    return true;
}

void pose_state_follow(PoseState *state, const Animator *animator, const LayerProgress *progress) {
    LayerClips *shown = &state->layers[progress->layer];
    age_transitions(state, progress->layer, progress->dt);
    if (progress->was_entered || shown->is_waiting)
        shown->is_waiting = !begin_transition(state, animator, progress);
    if (shown->is_waiting)
        for (int i = 0; i < shown->count; i++) coast(&shown->items[i], animator, progress->dt);
    else if (shown->count > 0 || shown->cross_fades || progress->states[0].mix->count > 0)
        follow_states(shown, animator, progress);
}

void pose_state_ease_from(PoseState *state, const PoseState *before, float seconds) {
    PoseState eased = *before;
    bool differs = false;
    for (int layer = 0; layer < ANIMATOR_MAX_LAYERS; layer++) {
        LayerClips shown = before->layers[layer], wanted = state->layers[layer];
        eased.layers[layer] = wanted;
        drop_unweighted(&shown);
        drop_unweighted(&wanted);
        if (show_the_same(&shown, &wanted)) continue;
        differs = true;
        if (shown.count == 0 || wanted.count == 0) {
            end_transitions(&eased, layer, eased.transition_count);
            continue;
        }
        if (eased.transition_count == POSE_MAX_TRANSITIONS ||
            eased.transition_clip_count + shown.count + wanted.count > POSE_MAX_TRANSITION_CLIPS)
            return;
        eased.transitions[eased.transition_count++] =
            (Inertialisation){layer, 0, seconds, shown.count, .to_count = wanted.count};
        add_transition_clips(&eased, &shown);
        add_transition_clips(&eased, &wanted);
    }
    eased.last_serial = state->last_serial;
    for (int i = 0; i < eased.transition_count; i++)
        eased.transitions[i].serial = ++eased.last_serial;
    if (differs) *state = eased;
}
