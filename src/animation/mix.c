#include "animation/mix.h"

/* A smaller share is rounding, and not worth sampling a clip for. */
#define MIN_SHARE 1e-5f

/* Degrees/s. Clips that turn less than this only waver, as captured walks do. */
#define MIN_SWEEP_RATE 10

static void gather(const Animator *animator, const AnimatorNode *node, const float *inputs,
                   float weight, Mix *mix) {
    if (node->kind == NODE_CLIP) {
        mix->takes[mix->count] = &node->take;
        mix->weights[mix->count++] = weight;
    }
    if (node->kind != NODE_BLEND) return;
    vec2s at = {
        {inputs[node->inputs[0]], node->inputs[1] == NO_INPUT ? 0 : inputs[node->inputs[1]]}};
    BlendWeights found = blend_space_weights(&node->space, at);
    for (int i = 0; i < 3; i++)
        if (found.shares[i] > MIN_SHARE)
            gather(animator, &animator->nodes.items[node->first_child + found.points[i]], inputs,
                   weight * found.shares[i], mix);
}

void mix_motion(const Animator *animator, int32_t node, const float *inputs, Mix *mix) {
    mix->count = 0;
    gather(animator, &animator->nodes.items[node], inputs, 1, mix);

    float in_step = 0, passes = 0, most = 0;
    mix->velocity = glms_vec2_zero();
    mix->heaviest = NULL;
    for (int i = 0; i < mix->count; i++) {
        const ClipInstance *take = mix->takes[i];
        if (mix->weights[i] > most) {
            most = mix->weights[i];
            mix->heaviest = take;
        }
        if (take->keeps_own_time) continue;
        in_step += mix->weights[i];
        passes += mix->weights[i] * take->frequency;
        mix->velocity = glms_vec2_muladds(take->velocity, mix->weights[i], mix->velocity);
    }
    mix->frequency = passes > 0 ? passes / in_step : 0;
    /* Sharing a phase slows the quicker clips. Weighting them up by as much keeps the blend's
     * velocity the weighted sum of theirs, so that a blend over speed travels at that speed. */
    for (int i = 0; i < mix->count && mix->count > 1; i++)
        if (!mix->takes[i]->keeps_own_time)
            mix->weights[i] *= mix->takes[i]->frequency / mix->frequency;
}

RootMotion mix_root_motion(const Mix *mix, float from, float to) {
    if (to < from) {
        RootMotion ahead = mix_root_motion(mix, to - floorf(to), from - floorf(to));
        return (RootMotion){glms_vec3_negate(ahead.move), -ahead.turn};
    }
    RootMotion total = {0};
    for (int i = 0; i < mix->count; i++) {
        RootMotion part = clip_instance_root_motion(mix->takes[i], from, to);
        if (part.turn != 0) part.move = vec3_turned(part.move, -part.turn);
        total.move = vec3_add_scaled(total.move, part.move, mix->weights[i]);
        total.turn += part.turn * mix->weights[i];
    }
    return total;
}

bool mix_turns(const Mix *mix) {
    float rate = 0;
    for (int i = 0; i < mix->count; i++) rate += mix->weights[i] * mix->takes[i]->sweep_rate;
    return rate >= MIN_SWEEP_RATE;
}
