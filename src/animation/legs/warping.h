/* Stride warping, orientation warping and lean: how clips that were made for one speed and heading,
 * on level ground, are bent to another. */
#pragma once

#include "animation/legs/frame.h"

/* Brings the Warp up to date, and fills in the frame's speeds. */
void warp_update(FootFrame *frame);

/* A foot's centre and right in the ground frame, from those that the clips give it. The centre is
 * on the plane that the character stands on. */
static inline Vec3A warp_centre(const FootFrame *frame, int foot, Vec3A centre) {
    return frame->legs[foot].origin + frame->places[0] * centre[X] + frame->places[1] * centre[Z];
}

static inline Vec3A warp_right(const FootFrame *frame, Vec3A right) {
    return frame->directions[0] * right[X] + frame->directions[1] * right[Z];
}

/* The part of the legs' heading that the pelvis takes, at the weight that foot IK has. */
QuatA warp_pelvis_heading(const FootFrame *frame);

/* Turns the spine back against that, a little at each joint, so that the chest faces as it did. */
void warp_untwist_spine(const FootFrame *frame, ModelPose *pose, QuatA pelvis_heading, Vec3A up);
