#include "animation/animator/root_tracks.h"

#include "math/rotation.h"

#include <string.h>

/* How far the root may stray from a straight line between two keys, before it needs more. */
#define MAX_POSITION_ERROR 1e-4f /* metres */
#define MAX_ROTATION_ERROR 2e-4f /* radians */

typedef ARRAY(float) Times;

static int compare_times(const void *a, const void *b) {
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

/* The time of one of the steps at which root motion is known. */
static float step_time(const ClipInstance *instance, size_t step) {
    return clip_instance_time_of(instance, (float)step / (float)(instance->path.count - 1));
}

/* Between two steps, root motion is a straight line and the root's own track may not be. A key
 * there would keep the difference in the pose, as a quiver that a transition takes for momentum. */
static float nearest_step_time(const ClipInstance *instance, float time) {
    float first = step_time(instance, 0), interval = step_time(instance, 1) - first;
    if (!(interval > 0 && time > first)) return time;
    return step_time(instance, (size_t)fminf(roundf((time - first) / interval),
                                             (float)(instance->path.count - 1)));
}

/* Those of the root and its ancestors, in order, each with the instant before it if it may jump. */
static bool list_key_times(const ClipInstance *instance, const Rig *rig, Times *times) {
    const Clip *clip = instance->clip;
    for (const Track *track = clip->tracks.items; track < clip->tracks.items + clip->tracks.count;
         track++) {
        if (!skeleton_is_under(&rig->skeleton, clip_root(rig, clip), track->joint)) continue;
        for (size_t key = 0; key < track->key_count; key++) {
            float time = track->times[key];
            bool jumps = key > 0 && (track->interpolation == INTERPOLATE_STEP ||
                                     track->times[key - 1] == time);
            if (!array_push(times, jumps ? time : nearest_step_time(instance, time)) ||
                (jumps && !array_push(times, nextafterf(time, -INFINITY))))
                return false;
        }
    }
    if (!array_push(times, clip->duration)) return false;
    qsort(times->items, times->count, sizeof(float), compare_times);
    return true;
}

/* Judged at the steps from `step` up to `end`, which lie between the two times. */
static bool is_straight(const ClipInstance *instance, const Rig *rig, float from, float to,
                        size_t step, size_t end) {
    int32_t parent = rig->skeleton.items[clip_root(rig, instance->clip)].parent;
    mat4s to_metres = clip_joint_matrix(instance->clip, &rig->skeleton, parent, from);
    Transform a = clip_instance_root_at(instance, rig, from);
    Transform b = clip_instance_root_at(instance, rig, to);
    for (; step < end; step++) {
        float time = step_time(instance, step), t = (time - from) / (to - from);
        Transform root = clip_instance_root_at(instance, rig, time);
        vec3s error =
            glms_vec3_sub(root.translation, glms_vec3_lerp(a.translation, b.translation, t));
        if (glms_vec3_norm(glms_mat4_mulv3(to_metres, error, 0)) > MAX_POSITION_ERROR ||
            angle_bound(root.rotation, glms_quat_nlerp(a.rotation, b.rotation, t)) >
                MAX_ROTATION_ERROR)
            return false;
    }
    return true;
}

/* The times of the keys, and those of root motion's steps between any two that need them. */
static bool choose_times(const ClipInstance *instance, const Rig *rig, const Times *keys,
                         Times *times) {
    if (!array_push(times, keys->items[0]) ||
        !array_reserve(times, keys->count + instance->path.count))
        return false;
    for (size_t key = 1, step = 0; key < keys->count; key++) {
        float from = keys->items[key - 1], to = keys->items[key];
        if (from == to) continue;
        while (step < instance->path.count && step_time(instance, step) <= from) step++;
        size_t end = step;
        while (end < instance->path.count && step_time(instance, end) < to) end++;
        if (!is_straight(instance, rig, from, to, step, end))
            for (; step < end; step++) times->items[times->count++] = step_time(instance, step);
        times->items[times->count++] = to;
    }
    return true;
}

static bool key_root(Track root[3], const ClipInstance *instance, const Rig *rig) {
    Times keys = {0}, times = {0};
    bool has_memory =
        list_key_times(instance, rig, &keys) && choose_times(instance, rig, &keys, &times);
    memory_free(keys.items);
    for (TrackPath path = 0; path < 3; path++) {
        root[path] = (Track){clip_root(rig, instance->clip),
                             path,
                             INTERPOLATE_LINEAR,
                             times.count,
                             times.items,
                             NULL};
        root[path].values = memory_alloc(track_value_count(&root[path]) * sizeof(float));
        has_memory = has_memory && root[path].values;
    }
    for (size_t key = 0; has_memory && key < times.count; key++) {
        Transform value = clip_instance_root_at(instance, rig, times.items[key]);
        memcpy(root[TRACK_TRANSLATION].values + 3 * key, &value.translation, sizeof(vec3s));
        memcpy(root[TRACK_ROTATION].values + 4 * key, &value.rotation, sizeof(versors));
        memcpy(root[TRACK_SCALE].values + 3 * key, &value.scale, sizeof(vec3s));
    }
    return has_memory;
}

bool in_place_clip_init(InPlaceClip *in_place, const ClipInstance *instance, const Rig *rig) {
    *in_place = (InPlaceClip){0};
    const Clip *source = instance->clip;
    Clip *clip = &in_place->clip;
    bool moves = instance->path.count > 0;
    if (!array_reserve(&clip->tracks, source->tracks.count + COUNT_OF(in_place->root)) ||
        (moves && !key_root(in_place->root, instance, rig)))
        return false;
    for (size_t i = 0; i < source->tracks.count; i++)
        if (!moves || source->tracks.items[i].joint != clip_root(rig, source))
            clip->tracks.items[clip->tracks.count++] = source->tracks.items[i];
    for (size_t i = 0; moves && i < COUNT_OF(in_place->root); i++)
        clip->tracks.items[clip->tracks.count++] = in_place->root[i];
    clip_finish(clip);
    return true;
}

void in_place_clip_free(InPlaceClip *in_place) {
    memory_free(in_place->root[0].times);
    for (size_t i = 0; i < COUNT_OF(in_place->root); i++) memory_free(in_place->root[i].values);
    memory_free(in_place->clip.tracks.items);
}
