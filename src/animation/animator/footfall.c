#include "animation/animator/footfall.h"

/* As fractions of the rig's height. A foot is down within CONTACT_BAND of the lowest that it goes,
 * and one that rises less than MIN_STEP_HEIGHT is only shifting its weight. */
#define CONTACT_BAND 0.008f
#define MIN_STEP_HEIGHT 0.02f

/* The steps of a cycle are alike, so a rise of less than this fraction of the highest is a bounce.
 */
#define MIN_STEP_FRACTION 0.5f

/* A foot counts as lifted only above this fraction of its swing's height. The gap between that and
 * contact keeps a change of clip from sending one footfall twice. */
#define LIFTED_FRACTION 0.5f

/* With less of a blend than this, its clips that step hardly lift a foot. */
#define MIN_STEPPING_FRACTION 0.1f

static float rig_height(const Skeleton *skeleton) {
    mat4s joints[skeleton->count];
    skeleton_matrices(skeleton, NULL, joints);
    float height = 0;
    for (size_t i = 0; i < skeleton->count; i++)
        height = fmaxf(height, matrix_position(joints[i]).y);
    return height;
}

/* The height of each foot's lower end, above where that end is at rest. Posing is most of the cost
 * of an animator, so every other height is found between its neighbours. */
static void sample_heights(const Animator *animator, const ClipInstance *instance,
                           float heights[][CONTACT_SAMPLES]) {
    JointList ends = animator_foot_joints(animator);
    for (int i = 0; i < CONTACT_SAMPLES; i += 2) {
        vec3s positions[JOINT_LIST_MAX];
        clip_instance_joint_positions(instance, animator->rig, ends, (float)i / CONTACT_SAMPLES,
                                      positions);
        for (int foot = 0; foot < animator->leg_count; foot++) {
            const Leg *leg = &animator->legs[foot];
            heights[foot][i] = fminf(positions[2 * foot + HEEL].y - leg->rest.y,
                                     positions[2 * foot + TOE].y - leg->toe_height);
        }
    }
    for (int foot = 0; foot < animator->leg_count; foot++) {
        float *height = heights[foot];
        for (int i = 1; i < CONTACT_SAMPLES - 1; i += 2)
            height[i] = (height[i - 1] + height[i + 1]) / 2;
        float before = height[CONTACT_SAMPLES - 2];
        height[CONTACT_SAMPLES - 1] = instance->loop ? (before + height[0]) / 2 : before;
    }
}

/* Goes once around the clip from its lowest sample, so that no swing is cut in two. */
static void mark_foot(ClipInstance *instance, int foot, const float heights[CONTACT_SAMPLES],
                      float size) {
    int lowest = 0, highest = 0;
    for (int i = 1; i < CONTACT_SAMPLES; i++) {
        if (heights[i] < heights[lowest]) lowest = i;
        if (heights[i] > heights[highest]) highest = i;
    }
    float min_peak = MIN_STEP_HEIGHT * size;
    if (instance->loop)
        min_peak = fmaxf(min_peak, MIN_STEP_FRACTION * (heights[highest] - heights[lowest]));
    float peak = 0;
    for (int i = lowest + 1, takeoff = i; i <= lowest + CONTACT_SAMPLES; i++) {
        float height = heights[i % CONTACT_SAMPLES] - heights[lowest];
        peak = fmaxf(peak, height);
        if (height > CONTACT_BAND * size) continue;
        instance->contacts[i % CONTACT_SAMPLES].down |= 1u << foot;
        for (int k = takeoff; k < i && peak >= min_peak; k++) {
            if (heights[k % CONTACT_SAMPLES] - heights[lowest] < LIFTED_FRACTION * peak) continue;
            instance->contacts[k % CONTACT_SAMPLES].lifted |= 1u << foot;
            instance->steps = true;
        }
        takeoff = i + 1;
        peak = 0;
    }
}

void footfalls_measure_clip(const Animator *animator, ClipInstance *instance) {
    float heights[ANIMATOR_MAX_FEET][CONTACT_SAMPLES], size = rig_height(&animator->rig->skeleton);
    sample_heights(animator, instance, heights);
    for (int foot = 0; foot < animator->leg_count; foot++)
        mark_foot(instance, foot, heights[foot], size);
}

static bool same_frames(const ClipInstance *a, const ClipInstance *b) {
    return a->loop == b->loop && a->reverse == b->reverse && a->offset == b->offset;
}

bool footfalls_measure(Animator *animator) {
    /* For each clip, its last clip instance: an animator often plays one clip in many places. */
    const ClipInstance **measured = (const ClipInstance **)memory_calloc(
        clip_store_count(&animator->clips) + 1, sizeof(ClipInstance *));
    if (!measured) return false;
    for (size_t i = 0; i < animator->nodes.count; i++) {
        AnimatorNode *node = &animator->nodes.items[i];
        const AnimatorState *state = &animator->states.items[node->state];
        if (node->kind != NODE_CLIP || state->layer != 0 || !state->ik) continue;
        ClipInstance *instance = &node->instance;
        const ClipInstance **earlier = &measured[clip_store_number(&animator->clips, instance)];
        if (*earlier && same_frames(*earlier, instance)) {
            for (int k = 0; k < CONTACT_SAMPLES; k++)
                instance->contacts[k] = (*earlier)->contacts[k];
            instance->steps = (*earlier)->steps;
            continue;
        }
        footfalls_measure_clip(animator, instance);
        *earlier = instance;
    }
    memory_free((void *)measured);
    return true;
}

static uint32_t follow_clip(const ClipInstance *instance, float from, float to, uint32_t lifted,
                            void (*land)(void *context, int leg), void *context) {
    int sample = (int)(from * CONTACT_SAMPLES), last = (int)floorf(to * CONTACT_SAMPLES);
    if (!instance->loop) {
        sample -= sample == CONTACT_SAMPLES;
        last -= last == CONTACT_SAMPLES;
    }
    do {
        sample += (last > sample) - (last < sample);
        FootContacts contacts = instance->contacts[(unsigned)sample % CONTACT_SAMPLES];
        for (uint32_t landed = lifted & contacts.down; landed; landed &= landed - 1)
            land(context, __builtin_ctz(landed));
        lifted = (lifted & ~(uint32_t)contacts.down) | contacts.lifted;
    } while (sample != last);
    return lifted;
}

uint32_t footfalls_follow(const MixInterval *interval, uint32_t lifted,
                          void (*land)(void *context, int leg), void *context) {
    const ClipInstance *leader = NULL;
    float stepping = 0, max_weight = 0;
    for (int i = 0; i < interval->mix.count; i++) {
        const ClipInstance *instance = interval->mix.clips[i];
        float weight = instance->steps && !instance->is_unsynced ? interval->mix.weights[i] : 0;
        stepping += weight;
        if (weight > max_weight) leader = instance;
        max_weight = glm_max(max_weight, weight);
    }
    if (leader && stepping >= MIN_STEPPING_FRACTION)
        return follow_clip(leader, interval->from, interval->to, lifted, land, context);
    for (; lifted; lifted &= lifted - 1) land(context, __builtin_ctz(lifted));
    return 0;
}
