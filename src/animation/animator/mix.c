#include "animation/animator/mix.h"

/* A smaller weight is rounding, and not worth sampling a clip for. */
#define MIN_WEIGHT 1e-5f

/* Degrees/s. Clips that turn less than this only waver, as captured walks do. */
#define MIN_PEAK_TURN_RATE 10

static void gather(const Animator *animator, const AnimatorNode *node, const float *inputs,
                   float weight, Mix *mix) {
    if (node->kind == NODE_CLIP) {
        mix->clips[mix->count] = &node->instance;
        mix->weights[mix->count++] = weight;
    }
    if (node->kind != NODE_BLEND) return;
    vec2s at = {
        {inputs[node->inputs[0]], node->inputs[1] == NO_INPUT ? 0 : inputs[node->inputs[1]]}};
    BlendWeights found = blend_space_weights(&node->space, at);
    for (int i = 0; i < 3; i++)
        if (found.weights[i] > MIN_WEIGHT)
            gather(animator, &animator->nodes.items[node->first_child + found.points[i]], inputs,
                   weight * found.weights[i], mix);
}

void mix_motion(const Animator *animator, int32_t node, const float *inputs, Mix *mix) {
    mix->count = 0;
    gather(animator, &animator->nodes.items[node], inputs, 1, mix);

    float synced_weight = 0, cycles = 0, max_weight = 0;
    mix->velocity = glms_vec2_zero();
    mix->dominant = NULL;
    for (int i = 0; i < mix->count; i++) {
        const ClipInstance *instance = mix->clips[i];
        if (mix->weights[i] > max_weight) {
            max_weight = mix->weights[i];
            mix->dominant = instance;
        }
        if (instance->is_unsynced) continue;
        synced_weight += mix->weights[i];
        cycles += mix->weights[i] * instance->frequency;
        mix->velocity = glms_vec2_muladds(instance->velocity, mix->weights[i], mix->velocity);
    }
    mix->frequency = cycles > 0 ? cycles / synced_weight : 0;
    /* Sharing a phase slows the quicker clips. Weighting them up by as much keeps the blend's
     * velocity the weighted sum of theirs, so that a blend over speed travels at that speed. */
    for (int i = 0; i < mix->count && mix->count > 1; i++)
        if (!mix->clips[i]->is_unsynced)
            mix->weights[i] *= mix->clips[i]->frequency / mix->frequency;
}

RootMotion mix_root_motion(const Mix *mix, float from, float to) {
    if (to < from) {
        RootMotion ahead = mix_root_motion(mix, to - floorf(to), from - floorf(to));
        return (RootMotion){glms_vec3_negate(ahead.move), -ahead.turn};
    }
    RootMotion total = {0};
    for (int i = 0; i < mix->count; i++) {
        RootMotion part = clip_instance_root_motion(mix->clips[i], from, to);
        if (part.turn != 0) part.move = vec3_turned(part.move, -part.turn);
        total.move = vec3_add_scaled(total.move, part.move, mix->weights[i]);
        total.turn += part.turn * mix->weights[i];
    }
    return total;
}

bool mix_turns(const Mix *mix) {
    float rate = 0;
    for (int i = 0; i < mix->count; i++) rate += mix->weights[i] * mix->clips[i]->peak_turn_rate;
    return rate >= MIN_PEAK_TURN_RATE;
}
