#include "animation/pose/offsets.h"

#include "animation/pose/clip_blend.h"

/* Seconds over which a velocity is measured. */
#define VELOCITY_INTERVAL 1e-3f

/* Seconds. However long a fade is, a joint's momentum is spent by then, or it would be carried far
 * past any pose of either clip. */
#define MAX_MOMENTUM_TIME 0.2f

/* And within this much of a cycle of the new clips. The offset cancels their velocity, and would
 * add to it once a limb had swung back. */
#define MAX_MOMENTUM_CYCLES 0.2f

/* Easing raises the top speed, and a limb that swings far moves much faster than the distance
 * between its two places suggests. So a transition is eased by how far any joint has to turn, given
 * as the tangent of a quarter of the angle. */
#define NARROW_TURN 0.27f /* 60° */
#define NARROW_EASE 0.3f
#define WIDE_TURN 0.52f /* 110° */
#define WIDE_EASE 0.08f

#define MAX_PREFETCHED_GROUPS 8

void offset_cache_clear(OffsetCache *cache) {
    for (int i = 0; i < POSE_MAX_TRANSITIONS; i++) memory_free_aligned(cache->slots[i].groups);
    *cache = (OffsetCache){0};
}

static float momentum_rate(const Inertialisation *transition, const ActiveClip *to) {
    float rate = 1 / glm_min(transition->duration, MAX_MOMENTUM_TIME);
    for (int i = 0; i < transition->to_count; i++)
        rate = glm_max(rate, fabsf(to[i].frequency) / MAX_MOMENTUM_CYCLES);
    return rate;
}

static bool measure(const Inertialisation *transition, const ActiveClip *clips,
                    const Animator *animator, MeasuredOffset *offset) {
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
    float turn =
        pose_kernels()->offset(&poses, joint_group_count(&animator->rig->skeleton), offset->groups);
    offset->ease = glm_lerp(NARROW_EASE, WIDE_EASE, glm_percentc(NARROW_TURN, WIDE_TURN, turn));
    offset->momentum_rate = momentum_rate(transition, clips + transition->from_count);
    offset->serial = transition->serial;
    return true;
}

static bool is_in_use(const PoseState *state, uint32_t serial) {
    for (int i = 0; i < state->transition_count; i++)
        if (state->transitions[i].serial == serial) return true;
    return false;
}

static const MeasuredOffset *offset_of(OffsetCache *cache, const PoseState *state,
                                       const Animator *animator, const Inertialisation *transition,
                                       const ActiveClip *clips) {
    MeasuredOffset *slot = cache->slots;
    for (int i = 0; i < POSE_MAX_TRANSITIONS; i++)
        if (slot[i].serial == transition->serial && slot[i].groups) return &slot[i];
    while (slot->groups && is_in_use(state, slot->serial)) slot++;
    size_t size = joint_group_count(&animator->rig->skeleton) * sizeof(GroupOffset);
    if (!slot->groups) slot->groups = memory_alloc_aligned(_Alignof(GroupOffset), size);
    return slot->groups && measure(transition, clips, animator, slot) ? slot : NULL;
}

/* From 0 to 1: it speeds up evenly, keeps its speed, and slows evenly. */
static float eased(float fraction, float ease) {
    float from_end = glm_min(fraction, 1 - fraction), ramp = glm_min(from_end, ease);
    float done = (from_end - ramp + ramp * ramp / (2 * ease)) / (1 - ease);
    return fraction < 0.5f ? done : 1 - done;
}

/* It begins with a slope of 1, and ends flat. The fourth power turns it back early and gently. */
static float momentum_weight(float rate, float age) {
    float left = glm_max(1 - age * rate, 0);
    return age * (left * left) * (left * left);
}

int offsets_decay(OffsetCache *cache, const PoseState *state, const Animator *animator, int layer,
                  float lag, DecayedOffset *offsets) {
    size_t prefetched = joint_group_count(&animator->rig->skeleton);
    if (prefetched > MAX_PREFETCHED_GROUPS) prefetched = MAX_PREFETCHED_GROUPS;
    int count = 0;
    const ActiveClip *clips = state->transition_clips + state->transition_clip_count;
    /* Each fades out those before it, along with its own. */
    float left = 1;
    for (int i = state->transition_count; i-- > 0;) {
        const Inertialisation *transition = &state->transitions[i];
        clips -= transition->from_count + transition->to_count;
        if (transition->layer != layer) continue;
        const MeasuredOffset *offset = offset_of(cache, state, animator, transition, clips);
        if (!offset) return -1;
        /* In a crowd it has left the cache since the last frame, and sampling hides the wait. */
        for (size_t group = 0; group < prefetched; group++)
            prefetch_bytes(&offset->groups[group], offsetof(GroupOffset, translation));
        float age = glm_clamp(transition->age - lag, 0, transition->duration);
        float momentum = left * momentum_weight(offset->momentum_rate, age);
        left *= 1 - eased(age / transition->duration, offset->ease);
        offsets[count++] = (DecayedOffset){offset->groups, left, momentum};
    }
    return count;
}
