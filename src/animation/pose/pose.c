#include "animation/pose/pose.h"

#include "animation/animator/mix.h"

typedef struct PoseSampler {
    const Animator *animator;
    float values[ANIMATOR_MAX_INPUTS];
    float lag;
} PoseSampler;

/* The running mean of some poses. */
typedef struct PoseSum {
    Transform *joints;
    float weight;
} PoseSum;

static void blend_toward(Transform *transform, const Transform *other, float fraction) {
    transform->translation = glms_vec3_lerp(transform->translation, other->translation, fraction);
    transform->scale = glms_vec3_lerp(transform->scale, other->scale, fraction);
    transform->rotation = glms_quat_nlerp(transform->rotation, other->rotation, fraction);
}

static void add_clip(PoseSum *sum, const Rig *rig, const ClipInstance *instance, float phase,
                     float weight) {
    bool first = sum->weight == 0;
    Transform pose[rig->skeleton.count];
    clip_instance_sample(instance, rig, phase, first ? sum->joints : pose);
    sum->weight += weight;
    for (size_t i = 0; !first && i < rig->skeleton.count; i++)
        blend_toward(&sum->joints[i], &pose[i], weight / sum->weight);
}

/* `rate` is how many times faster than its own rate the clip instance is being played. */
static void add_foot_motion(PoseMotion *motion, const Animator *animator,
                            const ClipInstance *instance, float phase, float weight, float rate) {
    JointList ends = animator_foot_joints(animator);
    vec3s positions[JOINT_LIST_MAX], velocities[JOINT_LIST_MAX];
    clip_instance_joint_velocities(instance, animator->rig, ends, phase, positions, velocities);
    motion->speed += weight * rate * glms_vec2_norm(instance->velocity);
    for (int i = 0; i < animator->leg_count; i++) {
        FootMotion *foot = &motion->feet[i];
        foot->ankle = vec3_add_scaled(foot->ankle, positions[2 * i + HEEL], weight);
        for (int end = HEEL; end <= TOE; end++)
            foot->velocities[end] =
                vec3_add_scaled(foot->velocities[end], velocities[2 * i + end], weight * rate);
    }
}

static float phase_of(const PoseSampler *sampler, const PlayingState *playing_state,
                      const ClipInstance *instance) {
    double phase = instance->is_unsynced
                       ? (playing_state->time - sampler->lag) * instance->frequency
                       : playing_state->phase - sampler->lag * playing_state->frequency;
    return instance->loop ? (float)(phase - floor(phase)) : glm_clamp_zo((float)phase);
}

static float weight_of(const PoseSampler *sampler, const LayerPlayback *layer, int index) {
    const PlayingState *current = &layer->playing[0];
    if (layer->count == 1) return 1;
    float faded_in = playing_fade_weight(current, current->time - sampler->lag);
    if (index == 0) return faded_in;
    return layer->playing[index].weight * (1 - faded_in) / fmaxf(1 - current->weight, 1e-9f);
}

static void sum_layer(const PoseSampler *sampler, const LayerPlayback *layer, PoseSum *sum,
                      PoseMotion *motion) {
    const Animator *animator = sampler->animator;
    sum->weight = 0;
    for (int index = 0; index < layer->count; index++) {
        const PlayingState *playing_state = &layer->playing[index];
        float fraction = weight_of(sampler, layer, index);
        Mix mix;
        layer_mix(layer, index, animator, sampler->values, &mix);
        for (int i = 0; i < mix.count && fraction > 0; i++) {
            const ClipInstance *instance = mix.clips[i];
            float phase = phase_of(sampler, playing_state, instance),
                  weight = fraction * mix.weights[i];
            add_clip(sum, animator->rig, instance, phase, weight);
            if (!motion) continue;
            float rate = instance->is_unsynced ? 1 : playing_state->frequency / instance->frequency;
            add_foot_motion(motion, animator, instance, phase, weight, rate);
            const AnimatorState *state = playing_definition(playing_state, animator);
            motion->ik += state->ik ? weight : 0;
            motion->clips.items[motion->clips.count++] =
                (PosedClip){instance, state, phase, weight, rate};
        }
    }
}

/* Returns the weight at which it went on. */
static float overlay(const PoseSampler *sampler, const AnimatorLayer *layer,
                     const LayerPlayback *playback, Transform *pose) {
    float weight = layer->weight;
    if (layer->weight_input != NO_INPUT)
        weight *= glm_clamp_zo(sampler->values[layer->weight_input]);
    if (weight == 0) return 0;
    Transform layer_pose[sampler->animator->rig->skeleton.count];
    PoseSum sum = {.joints = layer_pose};
    sum_layer(sampler, playback, &sum, NULL);
    weight *= glm_min(sum.weight, 1);
    for (size_t i = 0; weight > 0 && i < sampler->animator->rig->skeleton.count; i++)
        if (layer->mask[i]) blend_toward(&pose[i], &sum.joints[i], weight);
    return weight;
}

void playback_pose(const Playback *playback, const Animator *animator, float lag, float dt,
                   mat4s *joints, PoseMotion *motion) {
    const Skeleton *skeleton = &animator->rig->skeleton;
    PoseSampler sampler = {.animator = animator, .lag = lag};
    playback_inputs(playback, lag / dt, sampler.values);
    if (motion) *motion = (PoseMotion){0};

    Transform pose[skeleton->count];
    PoseSum sum = {.joints = pose};
    sum_layer(&sampler, &playback->layers[0], &sum, motion);
    /* A state with no motion stands at rest. */
    for (size_t i = 0; sum.weight < 0.999f && i < skeleton->count; i++) {
        if (sum.weight == 0) sum.joints[i] = skeleton->items[i].rest;
        blend_toward(&sum.joints[i], &skeleton->items[i].rest, 1 - sum.weight);
    }
    for (int i = 0; motion && i < animator->leg_count; i++)
        motion->feet[i].ankle =
            vec3_add_scaled(motion->feet[i].ankle, animator->legs[i].rest, 1 - sum.weight);

    for (int i = 1; i < animator->layer_count; i++) {
        const AnimatorLayer *layer = &animator->layers[i];
        float weight = overlay(&sampler, layer, &playback->layers[i], sum.joints);
        /* The first layer's feet say nothing of legs that another has taken over. */
        if (motion && layer->mask[animator->legs[0].ankle]) motion->ik *= 1 - weight;
    }
    for (size_t i = 0; i < skeleton->count; i++) joints[i] = transform_matrix(&sum.joints[i]);
}
