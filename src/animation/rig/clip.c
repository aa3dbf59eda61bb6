#include "animation/rig/clip.h"

#include "math/exact.h"

#include <stdlib.h>
#include <string.h>

/* The last key at or before `time`, or the first. */
static size_t key_before(const Track *track, float time) {
    return LOWER_BOUND(i, track->key_count - 1, track->times[i + 1] <= time);
}

static vec4s value_at(const Track *track, size_t index) {
    const float *value = track->values + index * track_width(track);
    return (vec4s){{value[0], value[1], value[2], track_width(track) == 4 ? value[3] : 0}};
}

static vec4s weighted_sum(vec4s a, float a_weight, vec4s b, float b_weight) {
    return glms_vec4_add(glms_vec4_scale(a, a_weight), glms_vec4_scale(b, b_weight));
}

/* The short way around, at a steady rate. The result is not yet of unit length. */
static vec4s slerp(vec4s from, vec4s to, float t) {
    float cosine = glms_vec4_dot(from, to), sign = cosine < 0 ? -1 : 1;
    /* Within about 11° of rotation a straight line is out by under 0.002°. */
    if (cosine * sign > 0.995f) return weighted_sum(from, 1 - t, to, sign * t);
    double angle = exact_acos(cosine * sign);
    return weighted_sum(from, exact_sin((1 - t) * angle), to, sign * exact_sin(t * angle));
}

static vec4s hermite(const Track *track, size_t key, float t, float span) {
    float t2 = t * t, t3 = t2 * t;
    vec4s values = weighted_sum(value_at(track, 3 * key + 1), 2 * t3 - 3 * t2 + 1,
                                value_at(track, 3 * key + 4), 3 * t2 - 2 * t3);
    vec4s tangents = weighted_sum(value_at(track, 3 * key + 2), t3 - 2 * t2 + t,
                                  value_at(track, 3 * key + 3), t3 - t2);
    return weighted_sum(values, 1, tangents, span);
}

vec4s track_value(const Track *track, float time) {
    size_t key = key_before(track, time);
    bool cubic = track->interpolation == INTERPOLATE_CUBIC;
    if (key + 1 == track->key_count || time <= track->times[key] ||
        track->interpolation == INTERPOLATE_STEP)
        return value_at(track, cubic ? 3 * key + 1 : key);

    float span = track->times[key + 1] - track->times[key];
    float t = (time - track->times[key]) / span;
    if (cubic) return hermite(track, key, t, span);
    vec4s from = value_at(track, key), to = value_at(track, key + 1);
    return track->path == TRACK_ROTATION ? slerp(from, to, t) : glms_vec4_lerp(from, to, t);
}

void track_sample(const Track *track, float time, Transform *transform) {
    vec4s value = track_value(track, time);
    switch (track->path) {
    case TRACK_TRANSLATION: transform->translation = glms_vec3(value); break;
    case TRACK_SCALE: transform->scale = glms_vec3(value); break;
    case TRACK_ROTATION:
        transform->rotation = glms_quat_normalize((versors){{value.x, value.y, value.z, value.w}});
        break;
    }
}

void clip_sample(const Clip *clip, const Skeleton *skeleton, float time, Transform *pose) {
    for (size_t i = 0; i < skeleton->count; i++) pose[i] = skeleton->items[i].rest;
    for (size_t i = 0; i < clip->tracks.count; i++)
        track_sample(&clip->tracks.items[i], time, &pose[clip->tracks.items[i].joint]);
}

mat4s clip_joint_matrix(const Clip *clip, const Skeleton *skeleton, int32_t joint, float time) {
    mat4s matrix = glms_mat4_identity();
    /* Parents come before children, so one pass down the tracks meets the whole chain. */
    size_t left = clip ? clip->tracks.count : 0;
    for (; joint != NO_JOINT; joint = skeleton->items[joint].parent) {
        Transform local = skeleton->items[joint].rest;
        for (; left > 0 && clip->tracks.items[left - 1].joint >= joint; left--)
            if (clip->tracks.items[left - 1].joint == joint)
                track_sample(&clip->tracks.items[left - 1], time, &local);
        matrix = glms_mat4_mul(transform_matrix(&local), matrix);
    }
    return matrix;
}

void clip_joint_positions(const Clip *clip, const Skeleton *skeleton, JointList list, float time,
                          vec3s *positions) {
    bool needed[skeleton->count];
    memset(needed, 0, skeleton->count);
    for (size_t i = 0; i < list.count; i++)
        for (int32_t up = list.joints[i]; up != NO_JOINT && !needed[up];
             up = skeleton->items[up].parent)
            needed[up] = true;

    mat4s matrices[skeleton->count];
    size_t next = 0;
    for (int32_t i = 0; i < (int32_t)skeleton->count; i++) {
        if (!needed[i]) continue;
        const Joint *joint = &skeleton->items[i];
        Transform local = joint->rest;
        for (; next < clip->tracks.count && clip->tracks.items[next].joint <= i; next++)
            if (clip->tracks.items[next].joint == i)
                track_sample(&clip->tracks.items[next], time, &local);
        matrices[i] = transform_matrix(&local);
        if (joint->parent != NO_JOINT)
            matrices[i] = glms_mat4_mul(matrices[joint->parent], matrices[i]);
    }
    for (size_t i = 0; i < list.count; i++)
        positions[i] = matrix_position(matrices[list.joints[i]]);
}

static int compare_tracks(const void *a, const void *b) {
    const Track *first = a, *second = b;
    if (first->joint != second->joint) return first->joint - second->joint;
    return (int)first->path - (int)second->path;
}

void clip_finish(Clip *clip) {
    if (clip->tracks.count == 0) return;
    qsort(clip->tracks.items, clip->tracks.count, sizeof(Track), compare_tracks);
    /* A lone key holds a value throughout, so its time says nothing of where motion starts. */
    float start = INFINITY;
    for (size_t i = 0; i < clip->tracks.count; i++) {
        const Track *track = &clip->tracks.items[i];
        if (track->key_count > 1) start = fminf(start, track->times[0]);
        clip->duration = fmaxf(clip->duration, track->times[track->key_count - 1]);
    }
    clip->start = start < clip->duration ? fmaxf(start, 0) : 0;
}

const Clip *rig_find_clip(const Rig *rig, const char *name) {
    for (size_t i = 0; i < rig->clips.count; i++)
        if (strcmp(rig->clips.items[i].name, name) == 0) return &rig->clips.items[i];
    return NULL;
}

void track_free(Track *track) {
    memory_free(track->times);
    memory_free(track->values);
}

void clip_free(Clip *clip) {
    for (size_t i = 0; i < clip->tracks.count; i++) track_free(&clip->tracks.items[i]);
    memory_free(clip->tracks.items);
    memory_free(clip->name);
}

void rig_free(Rig *rig) {
    for (size_t i = 0; i < rig->clips.count; i++) clip_free(&rig->clips.items[i]);
    memory_free(rig->clips.items);
    skeleton_free(&rig->skeleton);
}
