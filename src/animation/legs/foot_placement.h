/* Places one foot: keeps it still while it is planted, and decides when it is lifted. */
#pragma once

#include "animation/legs/frame.h"

/* Takes over a foot that is drawn at its `centre`. On a fresh frame it is put straight down. */
void foot_begin(FootFrame *frame, int index);

/* Brings the foot up to date. */
void foot_update(FootFrame *frame, int index);

/* Places it again, once its sole has the shin as IK has left it. */
void foot_bend_shin(FootFrame *frame, int index);

/* Leaves the foot as far from the clips' as it was, for foot IK to fade out. */
void foot_coast(FootFrame *frame, int index);

/* Where its ankle goes. */
static inline Vec3A foot_ankle(const FootFrame *frame, int index) {
    const Foot *foot = &frame->state->feet[index];
    Vec3A ankle = frame->legs[index].ankle - frame->legs[index].sole.centre;
    return foot->centre + quata_rotate(foot->turn, ankle);
}
