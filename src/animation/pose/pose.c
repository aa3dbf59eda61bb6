#include "animation/pose/pose.h"

#include "animation/pose/clip_blend.h"

static float lag_fraction(PoseTime time) { return time.lag > 0 ? time.lag / time.dt : 0; }

/* Before its states have a say. */
static float layer_weight(const Playback *playback, const AnimatorLayer *layer, PoseTime time) {
    if (layer->weight_input == NO_INPUT) return layer->weight;
    const InputPlayback *input = &playback->inputs[layer->weight_input];
    return layer->weight * glm_clamp_zo(input->value - lag_fraction(time) * input->change);
}

bool playback_pose(const Playback *playback, const Animator *animator, PoseTime time,
                   OffsetCache *cache, JointMatrices joints) {
    PoseLayer layers[ANIMATOR_MAX_LAYERS];
    ClipSample samples[ANIMATOR_MAX_LAYERS][LAYER_MAX_CLIPS + 1];
    DecayedOffset offsets[POSE_MAX_TRANSITIONS], *next_offset = offsets;
    int count = 0;
    for (int i = 0; i < animator->layer_count; i++) {
        const AnimatorLayer *about = &animator->layers[i];
        const LayerClips *clips = &playback->pose.layers[i];
        float weight = i == 0 ? 1 : layer_weight(playback, about, time);
        if (i > 0 && (clips->count == 0 || weight == 0)) continue;
        PoseLayer *layer = &layers[count];
        *layer = (PoseLayer){{samples[count], 0}, next_offset, 0,
                             about->mask,         weight,      about->is_additive};
        BlendSource source = {animator,           i, clips->items, clips->count, time.lag,
                              lag_fraction(time), 0};
        float covered = clip_blend_gather(&layer->blend, &source);
        layer->offset_count =
            offsets_decay(cache, &playback->pose, animator, i, time.lag, next_offset);
        if (covered < 0 || layer->offset_count < 0) return false;
        layer->weight *= covered;
        next_offset += layer->offset_count;
        count += i == 0 || covered > 0;
    }
    pose_kernels()->local_pose(layers, count, animator->rig->skeleton.count, joints);
    return true;
}

/* `rate` is how many times faster than its own rate the clip instance is being played. */
static float weight_of(const LayerClips *clips, PoseTime time) {
    float sum = 0;
    for (int i = 0; i < clips->count; i++)
        sum += active_clip_weight(&clips->items[i], lag_fraction(time));
    return glm_min(sum, 1);
}

/* It goes by the states' fades, so that it changes smoothly over any kind of transition. */
static float ik_weight(const Playback *playback, const Animator *animator, PoseTime time) {
    const LayerPlayback *base = &playback->layers[0];
    float weight = 0, total = 0;
    for (int i = 0; i < base->count; i++) {
        float share = layer_state_weight(base, i, time.lag);
        total += share;
        if (playing_definition(&base->playing[i], animator)->ik &&
            animator->nodes.items[base->playing[i].node].kind != NODE_EMPTY)
            weight += share;
    }
    /* So that rounding leaves it at exactly 1, where every state wants it. */
    if (total > 0) weight /= total;
    /* The first layer's feet say nothing of legs that another has taken over. */
    for (int i = 1; i < animator->layer_count; i++) {
        const AnimatorLayer *layer = &animator->layers[i];
        if (!layer->is_additive && layer->mask[animator->legs[0].ankle])
            weight *= 1 - layer_weight(playback, layer, time) *
                              weight_of(&playback->pose.layers[i], time);
    }
    return weight;
}

void playback_motion(const Playback *playback, const Animator *animator, PoseTime time,
                     PoseMotion *motion) {
    const LayerClips *clips = &playback->pose.layers[0];
    motion->clips.count = 0;
    motion->ik = ik_weight(playback, animator, time);
    for (const ActiveClip *clip = clips->items; clip < clips->items + clips->count; clip++) {
        const AnimatorNode *node = &animator->nodes.items[clip->node];
        PosedClip posed = {&node->instance, &animator->states.items[node->state],
                           active_clip_phase(clip, &node->instance, time.lag),
                           active_clip_weight(clip, lag_fraction(time)),
                           clip->frequency / node->instance.frequency};
        if (posed.weight != 0) motion->clips.items[motion->clips.count++] = posed;
    }
}
