#include "animation/pose/offsets.h"

#include "animation/pose/clip_blend.h"

/* Seconds over which a velocity is measured. */
#define VELOCITY_INTERVAL 1e-3f

/* Seconds. However long a fade is, a joint's momentum is spent by then, or it would be carried far
 * past any pose of either clip. */
#define MAX_MOMENTUM_TIME 0.2f

/* And within this much of a cycle of the new clips. The offset cancels their velocity, and would
 * add to it once a limb had swung back. */
#define MAX_MOMENTUM_CYCLES 0.25f

/* Of a fade, at each end. */
#define EASE_FRACTION 0.2f

void offset_cache_clear(OffsetCache *cache) {
    for (int i = 0; i < POSE_MAX_TRANSITIONS; i++) memory_free_aligned(cache->slots[i].groups);
    *cache = (OffsetCache){0};
}

static bool measure(const Inertialisation *transition, const ActiveClip *clips,
                    const Animator *animator, GroupOffset *groups) {
    ClipSample samples[4][LAYER_MAX_CLIPS + 1];
    TransitionPoses poses = {
        {samples[0], 0}, {samples[1], 0}, {samples[2], 0}, {samples[3], 0}, VELOCITY_INTERVAL};
    ClipBlend *blends[] = {&poses.from, &poses.to, &poses.from_later, &poses.to_later};
    for (int i = 0; i < 4; i++) {
        bool is_to = i % 2;
        BlendSource source = {animator, transition->layer,
                              is_to ? clips + transition->from_count : clips,
                              is_to ? transition->to_count : transition->from_count,
                              .extrapolation = i < 2 ? 0 : VELOCITY_INTERVAL};
        if (clip_blend_gather(blends[i], &source) < 0) return false;
    }
    pose_kernels()->offset(&poses, joint_group_count(&animator->rig->skeleton), groups);
    return true;
}

static bool is_in_use(const PoseState *state, uint32_t serial) {
    for (int i = 0; i < state->transition_count; i++)
        if (state->transitions[i].serial == serial) return true;
    return false;
}

static const GroupOffset *offset_of(OffsetCache *cache, const PoseState *state,
                                    const Animator *animator, const Inertialisation *transition,
                                    const ActiveClip *clips) {
    for (int i = 0; i < POSE_MAX_TRANSITIONS; i++)
        if (cache->slots[i].serial == transition->serial && cache->slots[i].groups)
            return cache->slots[i].groups;
    int slot = 0;
    while (cache->slots[slot].groups && is_in_use(state, cache->slots[slot].serial)) slot++;
    GroupOffset **groups = &cache->slots[slot].groups;
    size_t size = joint_group_count(&animator->rig->skeleton) * sizeof(GroupOffset);
    if (!*groups) *groups = memory_alloc_aligned(_Alignof(GroupOffset), size);
    if (!*groups || !measure(transition, clips, animator, *groups)) return NULL;
    cache->slots[slot].serial = transition->serial;
    return *groups;
}

/* From 0 to 1: it speeds up evenly, keeps its speed, and slows evenly. Its top speed is 1.25 times
 * its mean, where a smoothstep's is 1.5, which matters for an arm that swings through a half turn.
 */
static float eased(float fraction) {
    float from_end = glm_min(fraction, 1 - fraction);
    float ramp = glm_min(from_end, EASE_FRACTION);
    float done = (from_end - ramp + ramp * ramp / (2 * EASE_FRACTION)) / (1 - EASE_FRACTION);
    return fraction < 0.5f ? done : 1 - done;
}

/* It begins with a slope of 1, and ends flat. The fourth power turns it back early and gently. */
static float momentum_weight(const Inertialisation *transition, const ActiveClip *to, float age) {
    float rate = 1 / glm_min(transition->duration, MAX_MOMENTUM_TIME);
    for (int i = 0; i < transition->to_count; i++)
        rate = glm_max(rate, fabsf(to[i].frequency) / MAX_MOMENTUM_CYCLES);
    float left = glm_max(1 - age * rate, 0);
    return age * (left * left) * (left * left);
}

int offsets_decay(OffsetCache *cache, const PoseState *state, const Animator *animator, int layer,
                  float lag, DecayedOffset *offsets) {
    int count = 0;
    const ActiveClip *clips = state->transition_clips + state->transition_clip_count;
    /* Each fades out those before it, along with its own. */
    float left = 1;
    for (int i = state->transition_count; i-- > 0;) {
        const Inertialisation *transition = &state->transitions[i];
        clips -= transition->from_count + transition->to_count;
        if (transition->layer != layer) continue;
        const GroupOffset *groups = offset_of(cache, state, animator, transition, clips);
        if (!groups) return -1;
        float age = glm_clamp(transition->age - lag, 0, transition->duration);
        float momentum = left * momentum_weight(transition, clips + transition->from_count, age);
        left *= 1 - eased(age / transition->duration);
        offsets[count++] = (DecayedOffset){groups, left, momentum};
    }
    return count;
}
