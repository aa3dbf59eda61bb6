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

/* What the clips will do with a foot in so many seconds, in the character's frame of that time. */
FootSample predict_sample(const FootFrame *frame, int foot, float seconds);

#define MAX_PREDICTED_TURN 0.7f /* radians; few turns are kept up for longer */

/* Turns a vector to the right by about so many radians. */
static inline vec3s predict_turn(vec3s v, float radians) {
    float tangent = glm_clamp(radians, -MAX_PREDICTED_TURN, MAX_PREDICTED_TURN) / 2;
    float scale = 2 / (1 + tangent * tangent), cosine = scale - 1, sine = scale * tangent;
    return vec3_of(v.x * cosine - v.z * sine, v.y, v.x * sine + v.z * cosine);
}

/* How far the character will have gone in so many seconds, if it goes on as it is. */
static inline vec3s predict_move(const FootFrame *frame, float seconds) {
    return predict_turn(glms_vec3_scale(frame->input->velocity, seconds),
                        frame->curve_rate * seconds / 2);
}

/* A vector in the ground frame of that time, in this one. */
static inline vec3s predict_vector(const FootFrame *frame, vec3s v, float seconds) {
    return predict_turn(v, frame->state->warp.turn_rate * seconds);
}
