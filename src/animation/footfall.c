#include "animation/footfall.h"

/* As shares of the rig's height. A foot is down within CONTACT_BAND of the lowest that it goes, and
 * one that rises less than MIN_STEP_HEIGHT is only shifting its weight. */
#define CONTACT_BAND 0.008f
#define MIN_STEP_HEIGHT 0.02f

/* The steps of a cycle are alike, so a rise of less than this share of the highest is a bounce. */
#define MIN_STEP_SHARE 0.5f

/* A foot counts as lifted only above this share of its swing's height. The gap between that and
 * contact keeps a change of clip from sending one footfall twice. */
#define LIFTED_SHARE 0.5f

/* With less of a blend than this, its clips that step hardly lift a foot. */
#define MIN_STEPPING_SHARE 0.1f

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
static void sample_heights(const Animator *animator, const ClipInstance *take,
                           float heights[][CONTACT_SAMPLES]) {
    JointList ends = animator_foot_joints(animator);
    for (int i = 0; i < CONTACT_SAMPLES; i += 2) {
        vec3s places[JOINT_LIST_MAX];
        clip_instance_joint_positions(take, animator->rig, ends, (float)i / CONTACT_SAMPLES,
                                      places);
        for (int foot = 0; foot < animator->leg_count; foot++) {
            const Leg *leg = &animator->legs[foot];
            heights[foot][i] = fminf(places[2 * foot + HEEL].y - leg->rest.y,
                                     places[2 * foot + TOE].y - leg->toe_height);
        }
    }
    for (int foot = 0; foot < animator->leg_count; foot++) {
        float *height = heights[foot];
        for (int i = 1; i < CONTACT_SAMPLES - 1; i += 2)
            height[i] = (height[i - 1] + height[i + 1]) / 2;
        float before = height[CONTACT_SAMPLES - 2];
        height[CONTACT_SAMPLES - 1] = take->loop ? (before + height[0]) / 2 : before;
    }
}

/* Goes once round the clip from its lowest sample, so that no swing is cut in two. */
static void mark_foot(ClipInstance *take, int foot, const float heights[CONTACT_SAMPLES],
                      float size) {
    int lowest = 0, highest = 0;
    for (int i = 1; i < CONTACT_SAMPLES; i++) {
        if (heights[i] < heights[lowest]) lowest = i;
        if (heights[i] > heights[highest]) highest = i;
    }
    float min_peak = MIN_STEP_HEIGHT * size;
    if (take->loop)
        min_peak = fmaxf(min_peak, MIN_STEP_SHARE * (heights[highest] - heights[lowest]));
    float peak = 0;
    for (int i = lowest + 1, takeoff = i; i <= lowest + CONTACT_SAMPLES; i++) {
        float height = heights[i % CONTACT_SAMPLES] - heights[lowest];
        peak = fmaxf(peak, height);
        if (height > CONTACT_BAND * size) continue;
        take->contacts[i % CONTACT_SAMPLES].down |= 1u << foot;
        for (int k = takeoff; k < i && peak >= min_peak; k++) {
            if (heights[k % CONTACT_SAMPLES] - heights[lowest] < LIFTED_SHARE * peak) continue;
            take->contacts[k % CONTACT_SAMPLES].lifted |= 1u << foot;
            take->steps = true;
        }
        takeoff = i + 1;
        peak = 0;
    }
}

static bool same_frames(const ClipInstance *a, const ClipInstance *b) {
    return a->loop == b->loop && a->reverse == b->reverse && a->offset == b->offset;
}

bool footfalls_measure(Animator *animator) {
    const Rig *rig = animator->rig;
    /* For each clip, its last take: an animator often plays one clip in many places. */
    const ClipInstance **measured =
        (const ClipInstance **)memory_calloc(rig->clips.count + 1, sizeof(ClipInstance *));
    if (!measured) return false;
    float size = rig_height(&rig->skeleton);
    for (size_t i = 0; i < animator->nodes.count; i++) {
        AnimatorNode *node = &animator->nodes.items[i];
        const AnimatorState *state = &animator->states.items[node->state];
        if (node->kind != NODE_CLIP || state->layer != 0 || !state->ik) continue;
        ClipInstance *take = &node->take;
        const ClipInstance **earlier = &measured[take->clip - rig->clips.items];
        if (*earlier && same_frames(*earlier, take)) {
            for (int k = 0; k < CONTACT_SAMPLES; k++) take->contacts[k] = (*earlier)->contacts[k];
            take->steps = (*earlier)->steps;
            continue;
        }
        float heights[ANIMATOR_MAX_FEET][CONTACT_SAMPLES];
        sample_heights(animator, take, heights);
        for (int foot = 0; foot < animator->leg_count; foot++)
            mark_foot(take, foot, heights[foot], size);
        *earlier = take;
    }
    memory_free((void *)measured);
    return true;
}

static uint32_t follow_take(const ClipInstance *take, float from, float to, uint32_t lifted,
                            void (*land)(void *context, int leg), void *context) {
    int sample = (int)(from * CONTACT_SAMPLES), last = (int)floorf(to * CONTACT_SAMPLES);
    if (!take->loop) {
        sample -= sample == CONTACT_SAMPLES;
        last -= last == CONTACT_SAMPLES;
    }
    do {
        sample += (last > sample) - (last < sample);
        FootContacts contacts = take->contacts[(unsigned)sample % CONTACT_SAMPLES];
        for (uint32_t landed = lifted & contacts.down; landed; landed &= landed - 1)
            land(context, __builtin_ctz(landed));
        lifted = (lifted & ~(uint32_t)contacts.down) | contacts.lifted;
    } while (sample != last);
    return lifted;
}

uint32_t footfalls_follow(const MixInterval *advance, uint32_t lifted,
                          void (*land)(void *context, int leg), void *context) {
    const ClipInstance *leader = NULL;
    float stepping = 0, most = 0;
    for (int i = 0; i < advance->mix.count; i++) {
        const ClipInstance *take = advance->mix.takes[i];
        float weight = take->steps && !take->keeps_own_time ? advance->mix.weights[i] : 0;
        stepping += weight;
        if (weight > most) leader = take;
        most = glm_max(most, weight);
    }
    if (leader && stepping >= MIN_STEPPING_SHARE)
        return follow_take(leader, advance->from, advance->to, lifted, land, context);
    for (; lifted; lifted &= lifted - 1) land(context, __builtin_ctz(lifted));
    return 0;
}
