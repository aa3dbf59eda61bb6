/* Places one foot: keeps it still while it is planted, and swings it to its next footprint. */
#pragma once

#include "animation/legs/frame.h"

/* Takes over a foot that is drawn at its `centre`. On a fresh frame it is put straight down. */
void foot_begin(FootFrame *frame, int index);

/* Brings the foot up to date. */
void foot_update(FootFrame *frame, int index);

/* Leaves the foot as far from the clips' as it was, for foot IK to fade out. */
void foot_coast(FootFrame *frame, int index);

/* Where its ankle goes. */
static inline vec3s foot_ankle(const FootFrame *frame, int index) {
    const Foot *foot = &frame->state->feet[index];
    vec3s ankle = glms_vec3_sub(frame->legs[index].ankle, foot->posed.centre);
    return glms_vec3_add(foot->centre, rotate(foot->turn, ankle));
}
