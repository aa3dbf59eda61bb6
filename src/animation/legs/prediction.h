/* Looks ahead in the clips that are playing, for when and where each foot will be planted. */
#pragma once

#include "animation/legs/frame.h"

/* Seconds. What is no sooner than this does not happen: a foot that is planted until then stands,
 * and one that lands then has no footfall to come. */
#define NEVER 4.0f

/* Finds the tracks of the frame's clips, before any of the rest is called. */
void prediction_begin(FootFrame *frame);

/* The stance that a foot is in, or else its next. With `skip_current`, always its next. */
StanceTimes predict_stance(const FootFrame *frame, int foot, bool skip_current);

#define FOR_EACH_CLIP(clip, frame)                                                                 \
    for (const TrackedClip *(clip) = (frame)->tracked;                                             \
         (clip) < (frame)->tracked + (frame)->tracked_count; (clip)++)

/* A float of this size has no fraction. rintf is a call, on processors before SSE4. */
static inline float round_to_whole(float value) { return (value + 0x1.8p23f) - 0x1.8p23f; }

/* What the clips will do with a foot in so many seconds, in the character's frame of that time. It
 * is inlined, so that a caller pays only for the members that it reads. */
static inline __attribute__((always_inline)) FootSample predict_sample(const FootFrame *frame,
                                                                       int foot, float seconds) {
    const LegFrame *posed = &frame->legs[foot];
    if (frame->tracked_count == 0)
        return (FootSample){posed->sole.centre, posed->sole.right, posed->ankle - posed->hip,
                            posed->hip[Y]};
    FootSample sum = {0};
    FOR_EACH_CLIP(clip, frame) {
        const FootTrack *track = &clip->tracks[foot];
        float phase = clip->phase + seconds * clip->frequency;
        if (clip->loops) phase -= round_to_whole(phase - 0.5f);
        float place = glm_clamp_zo(phase) * (float)track->interval_count;
        int index = (int)glm_min(place, (float)(track->interval_count - 1));
        float after = (place - (float)index) * clip->weight, before = clip->weight - after;
        const FootSample *at = &track->samples[index];
        sum.centre += at[0].centre * before + at[1].centre * after;
        sum.right += at[0].right * before + at[1].right * after;
        sum.leg += at[0].leg * before + at[1].leg * after;
        sum.hip_height += at[0].hip_height * before + at[1].hip_height * after;
    }
    return sum;
}

#define MAX_PREDICTED_TURN 0.7f /* radians; few turns are kept up for longer */

/* Turns a vector to the right by about so many radians. */
static inline Vec3A predict_turn(Vec3A v, float radians) {
    float angle = glm_clamp(radians, -MAX_PREDICTED_TURN, MAX_PREDICTED_TURN),
          square = angle * angle;
    return v - (level_part(v) * (square / 2) + left_of(v) * (angle - angle * square * (1.0f / 6)));
}

/* How far the character will have gone in so many seconds, if it goes on as it is. */
static inline Vec3A predict_move(const FootFrame *frame, float seconds) {
    return predict_turn(frame->input->velocity * seconds, frame->curve_rate * seconds / 2);
}

/* A vector in the ground frame of that time, in this one. */
static inline Vec3A predict_vector(const FootFrame *frame, Vec3A v, float seconds) {
    return predict_turn(v, frame->state->warp.turn_rate * seconds);
}
