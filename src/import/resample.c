#include "import/resample.h"

#include <string.h>

#define MIN_FRAMES_PER_SECOND 29.9f /* 30, less what rounding takes */
#define MAX_ADDED_FRAMES 4096       /* so that a few keys hours apart stay small */
#define STILL 1e-6f                 /* of a value's size: no more than rounding */

size_t clip_frame_count(const Clip *clip) {
    size_t steps = 1;
    for (size_t i = 0; i < clip->tracks.count; i++)
        if (clip->tracks.items[i].key_count > steps) steps = clip->tracks.items[i].key_count - 1;
    float wanted = fminf((clip->duration - clip->start) * MIN_FRAMES_PER_SECOND, MAX_ADDED_FRAMES);
    /* A whole number to each step, so that even keys fall on frames. */
    return 1 + steps * (size_t)fmaxf(ceilf(wanted / (float)steps), 1);
}

bool import_check_frames(Importer *importer) {
    const Rig *rig = &importer->model->rig;
    size_t frames = 0;
    for (size_t i = 0; i < rig->clips.count; i++) frames += clip_frame_count(&rig->clips.items[i]);
    return frames <= RESAMPLE_MAX_FRAMES ||
           import_fail(importer, GAIT_TOO_LARGE, "its clips have more than %d frames in all",
                       RESAMPLE_MAX_FRAMES);
}

bool clip_add_frames(Clip *clip, int32_t joint, TrackPath path, const Clip *timing, size_t frames) {
    Track track = {joint, path, INTERPOLATE_LINEAR, frames, NULL, NULL};
    track.times = memory_alloc(frames * sizeof(float));
    track.values = memory_alloc(track_value_count(&track) * sizeof(float));
    if (!track.times || !track.values || !array_push(&clip->tracks, track)) {
        track_free(&track);
        return false;
    }
    for (size_t i = 0; i < frames; i++) track.times[i] = clip_frame_time(timing, i, frames);
    return true;
}

void track_set_key(Track *track, size_t key, const Transform *transform) {
    size_t width = track_width(track);
    const float *from = track->path == TRACK_ROTATION      ? transform->rotation.raw
                        : track->path == TRACK_TRANSLATION ? transform->translation.raw
                                                           : transform->scale.raw;
    float *value = memcpy(track->values + key * width, from, width * sizeof(float));
    if (track->path != TRACK_ROTATION || key == 0) return;
    float agreement = 0;
    for (size_t i = 0; i < width; i++) agreement += value[i] * (value - width)[i];
    for (size_t i = 0; i < width && agreement < 0; i++) value[i] = -value[i];
}

void track_shrink(Track *track) {
    size_t width = track_width(track);
    float size = 0;
    for (size_t i = 0; i < width; i++) size += fabsf(track->values[i]);
    for (size_t i = width; i < track_value_count(track); i++)
        if (fabsf(track->values[i] - track->values[i % width]) > STILL * size) return;
    track->key_count = 1;
    float *times = memory_realloc(track->times, sizeof(float));
    float *values = memory_realloc(track->values, width * sizeof(float));
    if (times) track->times = times;
    if (values) track->values = values;
}
