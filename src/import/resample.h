/* Makes tracks from poses at even steps of a clip's time. */
#pragma once

#include "import/importer.h"

/* Of all the clips in a file: over an hour, at 120 a second. */
#define RESAMPLE_MAX_FRAMES 500000

bool import_check_frames(Importer *importer);

/* How many even steps keep all that a clip does, its first and last keys included. */
size_t clip_frame_count(const Clip *clip);

static inline float clip_frame_time(const Clip *clip, size_t frame, size_t frames) {
    if (frame + 1 >= frames) return clip->duration;
    return clip->start + (clip->duration - clip->start) * (float)frame / (float)(frames - 1);
}

/* Adds a linear track with a key for each frame of `timing`, whose values are yet to be set. False
 * when memory runs out. */
bool clip_add_frames(Clip *clip, int32_t joint, TrackPath path, const Clip *timing, size_t frames);

/* Keys are set in order. */
void track_set_key(Track *track, size_t key, const Transform *transform);

/* Leaves one key, if they are all alike. */
void track_shrink(Track *track);
