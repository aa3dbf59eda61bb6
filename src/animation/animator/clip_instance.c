#include "animation/animator/clip_instance.h"

#include "math/exact.h"
#include "math/rotation.h"
#include "math/yaw.h"

#include <stdlib.h>

#define PATH_STEPS_PER_SECOND 120
#define MAX_PATH_STEPS 8192
#define MIN_LENGTH 1e-3f /* seconds */

/* Less than these is noise, and stays in the pose. */
#define MIN_TRAVEL 0.01f /* metres */
#define MIN_CLIMB 0.1f
#define MIN_TURN 1 /* degrees */
#define MIN_BODY_TURN 20

/* A root that rests higher than this, in metres, is part of the body: the hips. */
#define MAX_GROUND_ROOT_HEIGHT 0.05f

/* A loop leaves out the wait for a first key that comes late, which would be a hitch. */
static float first_time(const ClipInstance *instance) {
    return instance->loop ? instance->clip->start : 0;
}
static float length_of(const ClipInstance *instance) {
    return instance->clip->duration - first_time(instance);
}

/* From 0 at the clip's first frame to 1 at its last. `progress` is the phase plus the offset. */
static float normalised_time(const ClipInstance *instance, float progress) {
    return instance->reverse ? 1 - progress : progress;
}

static float normalised_time_at(const ClipInstance *instance, float phase) {
    float progress = phase + instance->offset;
    if (progress < 0 || progress >= 1)
        progress = instance->loop ? progress - floorf(progress) : glm_clamp_zo(progress);
    return normalised_time(instance, progress);
}

float clip_instance_time_of(const ClipInstance *instance, float fraction) {
    return first_time(instance) + fraction * length_of(instance);
}

float clip_instance_time(const ClipInstance *instance, float phase) {
    return clip_instance_time_of(instance, normalised_time_at(instance, phase));
}

float clip_instance_seconds_per_cycle(const ClipInstance *instance) {
    return instance->reverse ? -length_of(instance) : length_of(instance);
}

vec3s vec3_turned(vec3s v, float degrees_right) {
    SinCos angle = sincos_degrees(degrees_right);
    float sin = (float)angle.sin, cos = (float)angle.cos;
    return vec3_of(v.x * cos - v.z * sin, v.y, v.x * sin + v.z * cos);
}

static void sample_path(ClipInstance *instance, const Rig *rig, mat4s first) {
    vec3s ahead = glms_mat4_mulv3(glms_mat4_inv(first), vec3_of(0, 0, -1), 0);
    double turn = 0;
    for (size_t i = 0; i < instance->path.count; i++) {
        float time = clip_instance_time_of(instance, (float)i / (float)(instance->path.count - 1));
        mat4s root =
            clip_joint_matrix(instance->clip, &rig->skeleton, clip_root(rig, instance->clip), time);
        vec3s facing = glms_mat4_mulv3(root, ahead, 0);
        if (isnormal(glms_vec3_norm2(facing)))
            turn += yaw_delta(yaw_wrap(turn), atan2_degrees(facing.x, -facing.z));
        instance->path.items[i] =
            (RootMotion){glms_vec3_sub(matrix_position(root), matrix_position(first)), (float)turn};
    }
}

/* Hips bob, sway and twist, all of which belong in the pose: only their drift is travel. */
static void keep_drift(ClipInstance *instance) {
    RootMotion net = instance->path.items[instance->path.count - 1];
    if (fabsf(net.turn) < MIN_BODY_TURN) net.turn = 0;
    for (size_t i = 0; i < instance->path.count; i++) {
        RootMotion *sample = &instance->path.items[i];
        float fraction = (float)i / (float)(instance->path.count - 1);
        if (instance->loop) sample->move = glms_vec3_scale(net.move, fraction);
        sample->move.y = 0;
        sample->turn = net.turn * fraction;
    }
}

/* Drops what is too small to be meant. `rest` is where the root stands in the character. */
static void clean_path(ClipInstance *instance, vec3s rest, bool judge_by_end) {
    RootMotion *path = instance->path.items;
    size_t count = instance->path.count;
    bool travels = false, climbs = fabsf(path[count - 1].move.y) >= MIN_CLIMB;
    for (size_t i = judge_by_end ? count - 1 : 0; i < count; i++) {
        vec2s across = {{path[i].move.x, path[i].move.z}};
        travels |= glms_vec2_norm(across) >= MIN_TRAVEL;
        instance->turns |= fabsf(path[i].turn) >= MIN_TURN;
    }
    for (size_t i = 0; i < count; i++) {
        if (!climbs) path[i].move.y = 0;
        if (!instance->turns) path[i].turn = 0;
        path[i].move =
            glms_vec3_add(path[i].move, glms_vec3_sub(rest, vec3_turned(rest, path[i].turn)));
    }
    if (!travels && !climbs && !instance->turns) instance->path.count = 0;
}

bool clip_instance_extract_root_motion(ClipInstance *instance, const Rig *rig) {
    float length = length_of(instance);
    instance->frequency =
        instance->rate / (length < MIN_LENGTH && instance->loop ? 1 : fmaxf(length, MIN_LENGTH));
    size_t count = 1 + (size_t)glm_clamp(ceilf(length * PATH_STEPS_PER_SECOND), 1, MAX_PATH_STEPS);
    if (!array_reserve(&instance->path, count)) return false;
    instance->path.count = count;

    mat4s first = clip_joint_matrix(instance->clip, &rig->skeleton, clip_root(rig, instance->clip),
                                    first_time(instance));
    mat4s rest = clip_joint_matrix(NULL, &rig->skeleton, clip_root(rig, instance->clip), 0);
    bool on_ground = matrix_position(rest).y <= MAX_GROUND_ROOT_HEIGHT;
    sample_path(instance, rig, first);
    if (!on_ground) keep_drift(instance);
    clean_path(instance, matrix_position(first), instance->loop || !on_ground);
    return true;
}

static RootMotion root_motion_at(const ClipInstance *instance, float fraction) {
    if (instance->path.count == 0) return (RootMotion){0};
    float steps = fraction * (float)(instance->path.count - 1);
    size_t step = (size_t)steps;
    if (step + 1 >= instance->path.count) return instance->path.items[instance->path.count - 1];
    const RootMotion *before = &instance->path.items[step], *after = before + 1;
    float t = steps - (float)step;
    return (RootMotion){vec3_add_scaled(before->move, glms_vec3_sub(after->move, before->move), t),
                        before->turn + (after->turn - before->turn) * t};
}

RootMotion clip_instance_root_motion(const ClipInstance *instance, float from, float to) {
    RootMotion total = {0};
    if (instance->path.count == 0) return total;
    from += instance->offset;
    to += instance->offset;
    for (int cycle = (int)from; (float)cycle < to; cycle++) {
        RootMotion start =
            root_motion_at(instance, normalised_time(instance, glm_max(from - (float)cycle, 0)));
        RootMotion end =
            root_motion_at(instance, normalised_time(instance, glm_min(to - (float)cycle, 1)));
        vec3s move = glms_vec3_sub(end.move, start.move);
        if (instance->turns) move = vec3_turned(move, total.turn - start.turn);
        total = (RootMotion){glms_vec3_add(total.move, move), total.turn + end.turn - start.turn};
    }
    return total;
}

static int compare_events(const void *a, const void *b) {
    const ClipEvent *first = a, *second = b;
    if (first->phase != second->phase) return first->phase < second->phase ? -1 : 1;
    return (int)first->bit - (int)second->bit;
}

static void find_event_phases(ClipInstance *instance) {
    for (size_t i = 0; i < instance->events.count; i++) {
        ClipEvent *event = &instance->events.items[i];
        float time = event->time < 0 ? instance->clip->duration + event->time : event->time;
        float fraction = (time - first_time(instance)) / fmaxf(length_of(instance), MIN_LENGTH);
        event->phase = normalised_time(instance, glm_clamp_zo(fraction)) - instance->offset;
        if (event->phase < 0) event->phase += 1;
        event->bit = (uint32_t)i; /* for now, to break ties */
    }
    if (instance->events.count)
        qsort(instance->events.items, instance->events.count, sizeof(ClipEvent), compare_events);
}

void clip_instance_finish(ClipInstance *instance) {
    find_event_phases(instance);
    instance->velocity =
        glms_vec2_scale(instance->speed, instance->reverse ? -instance->rate : instance->rate);
    if (instance->path.count == 0) return;
    /* In short steps, so that a clip which curves is measured along its arc. */
    const int steps = 64;
    RootMotion sum = {0};
    for (int i = 0; i < steps; i++) {
        RootMotion step =
            clip_instance_root_motion(instance, (float)i / steps, (float)(i + 1) / steps);
        sum.move = glms_vec3_add(sum.move, vec3_turned(step.move, -step.turn / 2));
        sum.turn += step.turn;
    }
    for (size_t i = 0; i < instance->path.count; i++)
        instance->peak_turn_rate = fmaxf(instance->peak_turn_rate,
                                         fabsf(instance->path.items[i].turn) * instance->frequency);
    instance->turn_rate = sum.turn * instance->frequency;
    if (!instance->has_speed)
        instance->velocity =
            glms_vec2_scale((vec2s){{sum.move.x, -sum.move.z}}, instance->frequency);
}

void clip_instance_free(ClipInstance *instance) {
    memory_free(instance->events.items);
    memory_free(instance->path.items);
    memory_free(instance->foot_tracks);
}

/* Undoes the travel up to this point of the clip. */
static mat4s rewind_matrix(const ClipInstance *instance, float fraction) {
    RootMotion sample = root_motion_at(instance, fraction);
    Transform back = transform_identity();
    back.rotation = rotation_about(vec3_of(0, 1, 0), sample.turn);
    back.translation = glms_vec3_negate(rotate(back.rotation, sample.move));
    return transform_matrix(&back);
}

Transform clip_instance_root_at(const ClipInstance *instance, const Rig *rig, float time) {
    const Skeleton *skeleton = &rig->skeleton;
    int32_t joint = clip_root(rig, instance->clip);
    mat4s parent = clip_joint_matrix(instance->clip, skeleton, skeleton->items[joint].parent, time);
    if (!isnormal(glms_mat4_det(parent))) return skeleton->items[joint].rest;
    float fraction = (time - first_time(instance)) / fmaxf(length_of(instance), FLT_MIN);
    mat4s root = glms_mat4_mul(rewind_matrix(instance, glm_clamp_zo(fraction)),
                               clip_joint_matrix(instance->clip, skeleton, joint, time));
    return transform_from_matrix(glms_mat4_mul(glms_mat4_inv(parent), root));
}

void clip_instance_sample(const ClipInstance *instance, const Rig *rig, float phase,
                          Transform *pose) {
    float time = clip_instance_time(instance, phase);
    clip_sample(instance->clip, &rig->skeleton, time, pose);
    if (instance->path.count)
        pose[clip_root(rig, instance->clip)] = clip_instance_root_at(instance, rig, time);
}

vec3s clip_instance_joint_position(const ClipInstance *instance, const Rig *rig, int32_t joint,
                                   float phase) {
    float fraction = normalised_time_at(instance, phase);
    mat4s matrix = clip_joint_matrix(instance->clip, &rig->skeleton, joint,
                                     clip_instance_time_of(instance, fraction));
    if (instance->path.count == 0 ||
        !skeleton_is_under(&rig->skeleton, joint, clip_root(rig, instance->clip)))
        return matrix_position(matrix);
    return glms_mat4_mulv3(rewind_matrix(instance, fraction), matrix_position(matrix), 1);
}

void clip_instance_joint_positions(const ClipInstance *instance, const Rig *rig, JointList list,
                                   float phase, vec3s *positions) {
    float fraction = normalised_time_at(instance, phase);
    clip_joint_positions(instance->clip, &rig->skeleton, list,
                         clip_instance_time_of(instance, fraction), positions);
    if (instance->path.count == 0) return;
    mat4s rewind = rewind_matrix(instance, fraction);
    for (size_t i = 0; i < list.count; i++)
        if (skeleton_is_under(&rig->skeleton, list.joints[i], clip_root(rig, instance->clip)))
            positions[i] = glms_mat4_mulv3(rewind, positions[i], 1);
}
