#include "animation/legs/foot_track.h"

#include "animation/legs/posed_sole.h"

#define SAMPLES_PER_SECOND 40
#define MIN_INTERVALS 48
#define MAX_INTERVALS 256

/* Heights, as fractions of the leg's length. A foot that never comes within MAX_FLOOR of the ground
 * is resting on something else. One within NEAR_FLOOR of its lowest is planted if it is still, and
 * one within ON_FLOOR even if it slips, as the feet of most clips that were made by hand do. */
#define MAX_FLOOR 0.2f
#define NEAR_FLOOR 0.08f
#define ON_FLOOR 0.025f

/* A foot is still below this many leg lengths a second, plus a fraction of the body's speed. */
#define STILL_SPEED 0.15f
#define STILL_FRACTION 0.2f
#define SLIP_FRACTION 0.6f

/* Seconds. A shorter swing is a shuffle, and a shorter stance is a foot that brushes the ground. */
#define MIN_SWING_TIME 0.07f
#define MIN_STANCE_TIME 0.03f

/* What a foot does between one sample and the next. */
typedef struct FootInterval {
    float height;            /* the greater of the two */
    float speed, body_speed; /* m/s over the ground */
    bool planted;
} FootInterval;

static RootMotion travel_between(const ClipInstance *instance, float from, float to) {
    if (instance->path.count > 0) return clip_instance_root_motion(instance, from, to);
    vec3s velocity = vec3_of(instance->velocity.x, 0, -instance->velocity.y);
    return (RootMotion){glms_vec3_scale(velocity, (to - from) / instance->frequency), 0};
}

static FootInterval interval_between(const Sole *sole, const PosedSole *before,
                                     const PosedSole *after, RootMotion travel, float seconds) {
    Vec3A end = sole_point(sole, after, after->lowest);
    if (travel.turn != 0) end = float4_of(vec3_turned(float4_to_vec3(end), travel.turn));
    Vec3A moved = end + float4_of(travel.move) - sole_point(sole, before, after->lowest);
    moved[Y] = 0;
    return (FootInterval){glm_max(before->centre[Y], after->centre[Y]),
                          vec3a_length(moved) / seconds, glms_vec3_norm(travel.move) / seconds,
                          false};
}

static bool sample_feet(const Animator *animator, const ClipInstance *instance, FootTrack *tracks,
                        FootInterval intervals[][MAX_INTERVALS]) {
    const Skeleton *skeleton = &animator->rig->skeleton;
    /* A worker thread's stack has no room for a large rig. */
    mat4s *joints = memory_calloc(skeleton->count, sizeof(mat4s) + sizeof(Transform));
    if (!joints) return false;
    Transform *pose = (Transform *)(joints + skeleton->count);
    int count = tracks->interval_count;
    PosedSole before[ANIMATOR_MAX_FEET], sole;
    float step = 1 / (float)count;
    for (int i = 0; i <= count; i++) {
        float phase = (float)i / (float)count;
        clip_instance_sample(instance, animator->rig, phase, pose);
        skeleton_matrices(skeleton, pose, joints);
        RootMotion travel = travel_between(instance, glm_max(phase - step, 0), phase);
        for (int foot = 0; foot < animator->leg_count; foot++) {
            const Leg *leg = &animator->legs[foot];
            for (int k = 0; k < leg->sole.joint_count; k++)
                memcpy(sole.joints[k], &joints[leg->sole.joints[k]], sizeof *joints);
            sole_pose(&leg->sole, pose_kernels(), &sole);
            Vec3A hip = vec3a_load(&joints[leg->hip].col[3]);
            tracks[foot].samples[i] =
                (FootSample){.centre = sole.centre,
                             .hip_height = hip[Y],
                             .leg = vec3a_load(&joints[leg->ankle].col[3]) - hip,
                             .right = sole.right};
            if (i > 0)
                intervals[foot][i - 1] = interval_between(&leg->sole, &before[foot], &sole, travel,
                                                          step / instance->frequency);
            before[foot] = sole;
        }
    }
    memory_free(joints);
    return true;
}

static void mark_planted(FootInterval *intervals, int count, float leg_length, float rate) {
    float floor = INFINITY;
    for (int i = 0; i < count; i++) floor = glm_min(floor, intervals[i].height);
    if (floor > MAX_FLOOR * leg_length) return;
    /* A foot that is under the ground for a moment, as in a roll, does not lower the floor. */
    floor = glm_max(floor, 0);
    for (FootInterval *at = intervals; at < intervals + count; at++) {
        float height = (at->height - floor) / leg_length;
        float fraction = height < ON_FLOOR ? SLIP_FRACTION : STILL_FRACTION;
        at->planted = height < NEAR_FLOOR &&
                      at->speed < STILL_SPEED * leg_length * rate + fraction * at->body_speed;
    }
}

/* Flips each run of intervals that are `planted`, or are not, if it is shorter than `min_run`. */
static void remove_short_runs(FootInterval *intervals, int count, bool loop, bool planted,
                              float min_run) {
    int start = -1;
    for (int i = 1; i < (loop ? 2 * count : count); i++) {
        bool was_in = intervals[(i - 1) % count].planted == planted;
        bool is_in = intervals[i % count].planted == planted;
        if (is_in && !was_in) start = i;
        if (is_in || !was_in || start < 0 || (float)(i - start) >= min_run) continue;
        for (int k = start; k < i; k++) intervals[k % count].planted = !planted;
    }
}

static void list_stances(FootTrack *track, const FootInterval *intervals, bool loop) {
    int count = track->interval_count, planted = 0;
    for (int i = 0; i < count; i++) planted += intervals[i].planted;
    track->stands = planted == count;
    for (int i = 0; i < count && !track->stands; i++) {
        bool follows = (i > 0 || loop) && intervals[(i + count - 1) % count].planted;
        if (!intervals[i].planted || follows) continue;
        int end = i;
        while ((end < count || loop) && intervals[end % count].planted) end++;
        track->stances[track->stance_count++] =
            (Stance){!loop && i == 0 ? -INFINITY : (float)i / (float)count,
                     !loop && end == count ? INFINITY : (float)end / (float)count};
    }
}

/* In one block. A stance and the swing after it take at least two intervals. */
static FootTrack *allocate_tracks(int feet, int intervals) {
    size_t samples = (size_t)intervals + 1, stances = samples / 2;
    size_t each = samples * sizeof(FootSample) + stances * sizeof(Stance);
    FootTrack *tracks = memory_calloc((size_t)feet, sizeof(FootTrack) + each);
    for (size_t i = 0, count = (size_t)feet; tracks && i < count; i++) {
        FootSample *first = (FootSample *)(tracks + count);
        tracks[i].interval_count = intervals;
        tracks[i].samples = first + i * samples;
        tracks[i].stances = (Stance *)(first + count * samples) + i * stances;
    }
    return tracks;
}

static FootTrack *measure(const Animator *animator, const ClipInstance *instance) {
    float seconds = instance->rate / instance->frequency; /* at a rate of 1 */
    int count = (int)glm_clamp(seconds * SAMPLES_PER_SECOND, MIN_INTERVALS, MAX_INTERVALS);
    FootTrack *tracks = allocate_tracks(animator->leg_count, count);
    FootInterval intervals[ANIMATOR_MAX_FEET][MAX_INTERVALS];
    if (!tracks || !sample_feet(animator, instance, tracks, intervals)) {
        memory_free(tracks);
        return NULL;
    }
    float per_second = (float)count / seconds;
    for (int foot = 0; foot < animator->leg_count; foot++) {
        FootInterval *own = intervals[foot];
        tracks[foot].stride = glms_vec2_norm(instance->velocity) / instance->frequency;
        mark_planted(own, count, animator->legs[foot].length, instance->rate);
        remove_short_runs(own, count, instance->loop, false, MIN_SWING_TIME * per_second);
        remove_short_runs(own, count, instance->loop, true, MIN_STANCE_TIME * per_second);
        list_stances(&tracks[foot], own, instance->loop);
    }
    return tracks;
}

const FootTrack *foot_tracks_of(const Animator *animator, const ClipInstance *instance) {
    FootTrack **shared = (FootTrack **)&instance->foot_tracks;
    FootTrack *known = __atomic_load_n(shared, __ATOMIC_ACQUIRE);
    if (known) return known;
    FootTrack *made = measure(animator, instance);
    if (__atomic_compare_exchange_n(shared, &known, made, false, __ATOMIC_ACQ_REL,
                                    __ATOMIC_ACQUIRE))
        return made;
    memory_free(made);
    return known;
}
