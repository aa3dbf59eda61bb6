#include "animation/clip_instance.h"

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
static float first_time(const ClipInstance *take) { return take->loop ? take->clip->start : 0; }
static float length_of(const ClipInstance *take) { return take->clip->duration - first_time(take); }

/* From 0 at the clip's first frame to 1 at its last. `progress` is the phase plus the offset. */
static float share_of(const ClipInstance *take, float progress) {
    return take->reverse ? 1 - progress : progress;
}

static float share_at(const ClipInstance *take, float phase) {
    float progress = phase + take->offset;
    return share_of(take, take->loop ? progress - floorf(progress) : glm_clamp_zo(progress));
}

static float time_of(const ClipInstance *take, float share) {
    return first_time(take) + share * length_of(take);
}

vec3s vec3_turned(vec3s v, float degrees_right) {
    SinCos angle = sincos_degrees(degrees_right);
    float sin = (float)angle.sin, cos = (float)angle.cos;
    return vec3_of(v.x * cos - v.z * sin, v.y, v.x * sin + v.z * cos);
}

static void sample_path(ClipInstance *take, const Rig *rig, mat4s first) {
    vec3s ahead = glms_mat4_mulv3(glms_mat4_inv(first), vec3_of(0, 0, -1), 0);
    double turn = 0;
    for (size_t i = 0; i < take->path.count; i++) {
        float time = time_of(take, (float)i / (float)(take->path.count - 1));
        mat4s root = clip_joint_matrix(take->clip, &rig->skeleton, rig->root, time);
        vec3s facing = glms_mat4_mulv3(root, ahead, 0);
        if (isnormal(glms_vec3_norm2(facing)))
            turn += yaw_delta(yaw_wrap(turn), atan2_degrees(facing.x, -facing.z));
        take->path.items[i] =
            (RootMotion){glms_vec3_sub(matrix_position(root), matrix_position(first)), (float)turn};
    }
}

/* Hips bob, sway and twist, all of which belong in the pose: only their drift is travel. */
static void keep_drift(ClipInstance *take) {
    RootMotion net = take->path.items[take->path.count - 1];
    if (fabsf(net.turn) < MIN_BODY_TURN) net.turn = 0;
    for (size_t i = 0; i < take->path.count; i++) {
        RootMotion *place = &take->path.items[i];
        float share = (float)i / (float)(take->path.count - 1);
        if (take->loop) place->move = glms_vec3_scale(net.move, share);
        place->move.y = 0;
        place->turn = net.turn * share;
    }
}

/* Drops what is too small to be meant. `rest` is where the root stands in the character. */
static void clean_path(ClipInstance *take, vec3s rest, bool judge_by_end) {
    RootMotion *path = take->path.items;
    size_t count = take->path.count;
    bool travels = false, climbs = fabsf(path[count - 1].move.y) >= MIN_CLIMB;
    for (size_t i = judge_by_end ? count - 1 : 0; i < count; i++) {
        vec2s across = {{path[i].move.x, path[i].move.z}};
        travels |= glms_vec2_norm(across) >= MIN_TRAVEL;
        take->turns |= fabsf(path[i].turn) >= MIN_TURN;
    }
    for (size_t i = 0; i < count; i++) {
        if (!climbs) path[i].move.y = 0;
        if (!take->turns) path[i].turn = 0;
        path[i].move =
            glms_vec3_add(path[i].move, glms_vec3_sub(rest, vec3_turned(rest, path[i].turn)));
    }
    if (!travels && !climbs && !take->turns) take->path.count = 0;
}

bool clip_instance_extract_root_motion(ClipInstance *take, const Rig *rig) {
    float length = length_of(take);
    take->frequency =
        take->rate / (length < MIN_LENGTH && take->loop ? 1 : fmaxf(length, MIN_LENGTH));
    size_t count = 1 + (size_t)glm_clamp(ceilf(length * PATH_STEPS_PER_SECOND), 1, MAX_PATH_STEPS);
    if (!array_reserve(&take->path, count)) return false;
    take->path.count = count;

    mat4s first = clip_joint_matrix(take->clip, &rig->skeleton, rig->root, first_time(take));
    mat4s rest = clip_joint_matrix(NULL, &rig->skeleton, rig->root, 0);
    bool on_ground = matrix_position(rest).y <= MAX_GROUND_ROOT_HEIGHT;
    sample_path(take, rig, first);
    if (!on_ground) keep_drift(take);
    clean_path(take, matrix_position(first), take->loop || !on_ground);
    return true;
}

static RootMotion place_at(const ClipInstance *take, float share) {
    if (take->path.count == 0) return (RootMotion){0};
    float steps = share * (float)(take->path.count - 1);
    size_t step = (size_t)steps;
    if (step + 1 >= take->path.count) return take->path.items[take->path.count - 1];
    const RootMotion *before = &take->path.items[step], *after = before + 1;
    float t = steps - (float)step;
    return (RootMotion){vec3_add_scaled(before->move, glms_vec3_sub(after->move, before->move), t),
                        before->turn + (after->turn - before->turn) * t};
}

RootMotion clip_instance_root_motion(const ClipInstance *take, float from, float to) {
    RootMotion total = {0};
    if (take->path.count == 0) return total;
    from += take->offset;
    to += take->offset;
    for (int pass = (int)from; (float)pass < to; pass++) {
        RootMotion start = place_at(take, share_of(take, glm_max(from - (float)pass, 0)));
        RootMotion end = place_at(take, share_of(take, glm_min(to - (float)pass, 1)));
        vec3s move = glms_vec3_sub(end.move, start.move);
        if (take->turns) move = vec3_turned(move, total.turn - start.turn);
        total = (RootMotion){glms_vec3_add(total.move, move), total.turn + end.turn - start.turn};
    }
    return total;
}

static int compare_events(const void *a, const void *b) {
    const ClipEvent *first = a, *second = b;
    if (first->phase != second->phase) return first->phase < second->phase ? -1 : 1;
    return (int)first->bit - (int)second->bit;
}

static void place_events(ClipInstance *take) {
    for (size_t i = 0; i < take->events.count; i++) {
        ClipEvent *event = &take->events.items[i];
        float time = event->time < 0 ? take->clip->duration + event->time : event->time;
        float share = (time - first_time(take)) / fmaxf(length_of(take), MIN_LENGTH);
        event->phase = share_of(take, glm_clamp_zo(share)) - take->offset;
        if (event->phase < 0) event->phase += 1;
        event->bit = (uint32_t)i; /* for now, to break ties */
    }
    if (take->events.count)
        qsort(take->events.items, take->events.count, sizeof(ClipEvent), compare_events);
}

void clip_instance_finish(ClipInstance *take) {
    place_events(take);
    take->velocity = glms_vec2_scale(take->speed, take->reverse ? -take->rate : take->rate);
    if (take->path.count == 0) return;
    /* In short steps, so that a clip which curves is measured along its arc. */
    const int steps = 64;
    RootMotion sum = {0};
    for (int i = 0; i < steps; i++) {
        RootMotion step = clip_instance_root_motion(take, (float)i / steps, (float)(i + 1) / steps);
        sum.move = glms_vec3_add(sum.move, vec3_turned(step.move, -step.turn / 2));
        sum.turn += step.turn;
    }
    for (size_t i = 0; i < take->path.count; i++)
        take->sweep_rate =
            fmaxf(take->sweep_rate, fabsf(take->path.items[i].turn) * take->frequency);
    take->turn_rate = sum.turn * take->frequency;
    if (!take->has_speed)
        take->velocity = glms_vec2_scale((vec2s){{sum.move.x, -sum.move.z}}, take->frequency);
}

void clip_instance_free(ClipInstance *take) {
    memory_free(take->events.items);
    memory_free(take->path.items);
}

/* Undoes the travel up to this point of the clip. */
static mat4s rewind_matrix(const ClipInstance *take, float share) {
    RootMotion place = place_at(take, share);
    Transform back = transform_identity();
    back.rotation = rotation_about(vec3_of(0, 1, 0), place.turn);
    back.translation = glms_vec3_negate(rotate(back.rotation, place.move));
    return transform_matrix(&back);
}

void clip_instance_sample(const ClipInstance *take, const Rig *rig, float phase, Transform *pose) {
    float share = share_at(take, phase), time = time_of(take, share);
    clip_sample(take->clip, &rig->skeleton, time, pose);
    if (take->path.count == 0) return;
    int32_t above = rig->skeleton.items[rig->root].parent;
    mat4s parent = clip_joint_matrix(take->clip, &rig->skeleton, above, time);
    if (!isnormal(glms_mat4_det(parent))) return;
    mat4s root = glms_mat4_mul(parent, transform_matrix(&pose[rig->root]));
    root = glms_mat4_mul(rewind_matrix(take, share), root);
    pose[rig->root] = transform_from_matrix(glms_mat4_mul(glms_mat4_inv(parent), root));
}

vec3s clip_instance_joint_position(const ClipInstance *take, const Rig *rig, int32_t joint,
                                   float phase) {
    float share = share_at(take, phase);
    mat4s matrix = clip_joint_matrix(take->clip, &rig->skeleton, joint, time_of(take, share));
    if (take->path.count == 0 || !skeleton_is_under(&rig->skeleton, joint, rig->root))
        return matrix_position(matrix);
    return glms_mat4_mulv3(rewind_matrix(take, share), matrix_position(matrix), 1);
}

void clip_instance_joint_positions(const ClipInstance *take, const Rig *rig, JointList list,
                                   float phase, vec3s *positions) {
    float share = share_at(take, phase);
    clip_joint_positions(take->clip, &rig->skeleton, list, time_of(take, share), positions);
    if (take->path.count == 0) return;
    mat4s rewind = rewind_matrix(take, share);
    for (size_t i = 0; i < list.count; i++)
        if (skeleton_is_under(&rig->skeleton, list.joints[i], rig->root))
            positions[i] = glms_mat4_mulv3(rewind, positions[i], 1);
}

void clip_instance_joint_velocities(const ClipInstance *take, const Rig *rig, JointList list,
                                    float phase, vec3s *positions, vec3s *velocities) {
    clip_instance_joint_positions(take, rig, list, phase, positions);
    float step = fminf(take->frequency / PATH_STEPS_PER_SECOND, 0.25f);
    float seconds = step / take->frequency;
    if (!take->loop && phase + step > 1) {
        for (size_t i = 0; i < list.count; i++) velocities[i] = glms_vec3_zero();
        return;
    }
    RootMotion root = clip_instance_root_motion(take, phase, phase + step);
    if (take->path.count == 0)
        root.move = glms_vec3_scale(vec3_of(take->velocity.x, 0, -take->velocity.y), seconds);
    vec3s later[JOINT_LIST_MAX];
    clip_instance_joint_positions(take, rig, list, phase + step, later);
    for (size_t i = 0; i < list.count; i++) {
        if (take->turns) later[i] = vec3_turned(later[i], root.turn);
        vec3s moved = glms_vec3_sub(later[i], positions[i]);
        velocities[i] = glms_vec3_divs(glms_vec3_add(moved, root.move), seconds);
    }
}
