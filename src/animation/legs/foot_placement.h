/* Places one foot: keeps it still while it is planted, and decides when it is lifted. */
#pragma once

#include "animation/legs/frame.h"

/* Takes over a foot that is drawn at its `centre`. On a fresh frame it is put straight down. */
void foot_begin(FootFrame *frame, int index);

/* Brings the foot up to date. */
void foot_update(FootFrame *frame, int index);

/* Places it again, given the matrix of its shin in the ankle's frame, as IK has left it. */
void foot_bend_shin(FootFrame *frame, int index, mat4s shin);

/* Leaves the foot as far from the clips' as it was, for foot IK to fade out. */
void foot_coast(FootFrame *frame, int index);

/* Where its ankle goes. */
static inline vec3s foot_ankle(const FootFrame *frame, int index) {
    const Foot *foot = &frame->state->feet[index];
    vec3s ankle = glms_vec3_sub(frame->legs[index].ankle, frame->legs[index].sole.centre);
    return glms_vec3_add(foot->centre, rotate(foot->turn, ankle));
}
