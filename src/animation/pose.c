#include "animation/pose.h"

#include "animation/mix.h"

typedef struct Poser {
    const Animator *animator;
    float values[ANIMATOR_MAX_INPUTS];
    float lag;
} Poser;

/* The running mean of some poses. */
typedef struct PoseSum {
    Transform *joints;
    float weight;
} PoseSum;

static void blend_toward(Transform *transform, const Transform *other, float share) {
    transform->translation = glms_vec3_lerp(transform->translation, other->translation, share);
    transform->scale = glms_vec3_lerp(transform->scale, other->scale, share);
    transform->rotation = glms_quat_nlerp(transform->rotation, other->rotation, share);
}

static void add_take(PoseSum *sum, const Rig *rig, const ClipInstance *take, float phase,
                     float weight) {
    bool first = sum->weight == 0;
    Transform pose[rig->skeleton.count];
    clip_instance_sample(take, rig, phase, first ? sum->joints : pose);
    sum->weight += weight;
    for (size_t i = 0; !first && i < rig->skeleton.count; i++)
        blend_toward(&sum->joints[i], &pose[i], weight / sum->weight);
}

/* `pace` is how many times faster than its own rate the take is being played. */
static void add_intent(PoseIntent *intent, const Animator *animator, const ClipInstance *take,
                       float phase, float weight, float pace) {
    JointList ends = animator_foot_joints(animator);
    vec3s positions[JOINT_LIST_MAX], velocities[JOINT_LIST_MAX];
    clip_instance_joint_velocities(take, animator->rig, ends, phase, positions, velocities);
    intent->speed += weight * pace * glms_vec2_norm(take->velocity);
    for (int i = 0; i < animator->leg_count; i++) {
        FootIntent *foot = &intent->feet[i];
        foot->ankle = vec3_add_scaled(foot->ankle, positions[2 * i + HEEL], weight);
        for (int end = HEEL; end <= TOE; end++)
            foot->velocities[end] =
                vec3_add_scaled(foot->velocities[end], velocities[2 * i + end], weight * pace);
    }
}

static float phase_of(const Poser *poser, const PlayingState *play, const ClipInstance *take) {
    double phase = take->keeps_own_time ? (play->time - poser->lag) * take->frequency
                                        : play->phase - poser->lag * play->frequency;
    return take->loop ? (float)(phase - floor(phase)) : glm_clamp_zo((float)phase);
}

static float weight_of(const Poser *poser, const LayerPlayback *layer, int index) {
    const PlayingState *current = &layer->playing[0];
    if (layer->count == 1) return 1;
    float risen = playing_fade_weight(current, current->time - poser->lag);
    if (index == 0) return risen;
    return layer->playing[index].weight * (1 - risen) / fmaxf(1 - current->weight, 1e-9f);
}

static void sum_layer(const Poser *poser, const LayerPlayback *layer, PoseSum *sum,
                      PoseIntent *intent) {
    const Animator *animator = poser->animator;
    sum->weight = 0;
    for (int index = 0; index < layer->count; index++) {
        const PlayingState *play = &layer->playing[index];
        float share = weight_of(poser, layer, index);
        Mix mix;
        layer_mix(layer, index, animator, poser->values, &mix);
        for (int i = 0; i < mix.count && share > 0; i++) {
            const ClipInstance *take = mix.takes[i];
            float phase = phase_of(poser, play, take), weight = share * mix.weights[i];
            add_take(sum, animator->rig, take, phase, weight);
            if (!intent) continue;
            float pace = take->keeps_own_time ? 1 : play->frequency / take->frequency;
            add_intent(intent, animator, take, phase, weight, pace);
            intent->ik += playing_definition(play, animator)->ik ? weight : 0;
        }
    }
}

/* Gives the weight at which it went on. */
static float overlay(const Poser *poser, const AnimatorLayer *layer, const LayerPlayback *playback,
                     Transform *pose) {
    float weight = layer->weight;
    if (layer->weight_input != NO_INPUT) weight *= glm_clamp_zo(poser->values[layer->weight_input]);
    if (weight == 0) return 0;
    Transform layer_pose[poser->animator->rig->skeleton.count];
    PoseSum sum = {.joints = layer_pose};
    sum_layer(poser, playback, &sum, NULL);
    weight *= glm_min(sum.weight, 1);
    for (size_t i = 0; weight > 0 && i < poser->animator->rig->skeleton.count; i++)
        if (layer->mask[i]) blend_toward(&pose[i], &sum.joints[i], weight);
    return weight;
}

void playback_pose(const Playback *playback, const Animator *animator, float lag, float dt,
                   mat4s *joints, PoseIntent *intent) {
    const Skeleton *skeleton = &animator->rig->skeleton;
    Poser poser = {.animator = animator, .lag = lag};
    playback_inputs(playback, lag / dt, poser.values);
    if (intent) *intent = (PoseIntent){0};

    Transform pose[skeleton->count];
    PoseSum sum = {.joints = pose};
    sum_layer(&poser, &playback->layers[0], &sum, intent);
    /* A state with no motion stands at rest. */
    for (size_t i = 0; sum.weight < 0.999f && i < skeleton->count; i++) {
        if (sum.weight == 0) sum.joints[i] = skeleton->items[i].rest;
        blend_toward(&sum.joints[i], &skeleton->items[i].rest, 1 - sum.weight);
    }
    for (int i = 0; intent && i < animator->leg_count; i++)
        intent->feet[i].ankle =
            vec3_add_scaled(intent->feet[i].ankle, animator->legs[i].rest, 1 - sum.weight);

    for (int i = 1; i < animator->layer_count; i++) {
        const AnimatorLayer *layer = &animator->layers[i];
        float weight = overlay(&poser, layer, &playback->layers[i], sum.joints);
        /* The first layer's feet say nothing of legs that another has taken over. */
        if (intent && layer->mask[animator->legs[0].ankle]) intent->ik *= 1 - weight;
    }
    skeleton_matrices(skeleton, sum.joints, joints);
}
