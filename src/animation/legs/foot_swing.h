/* A foot in the air: chooses its footprint, and carries it there over whatever is between. */
#pragma once

#include "animation/legs/frame.h"

/* Seconds. */
#define STEP_TIME 0.25f      /* of a step that the clips do not take */
#define MIN_SWING_TIME 0.12f /* even where a new clip is about to put the foot down */
#define EARLY_TIME 0.2f      /* a foot that is lifted this near its stance's end strides on */

/* Where the warped clips have a foot. */
typedef struct Nominal {
    Vec3A centre, right;
} Nominal;

/* Lifts a foot, for at least so many seconds. */
void foot_swing_begin(Foot *foot, float time);

/* Moves it on by a frame, and plants it once it is down. */
void foot_swing_update(FootFrame *frame, int index);

/* The level move that would bring a foot back to where its leg can reach it. */
Vec3A foot_overreach(const FootFrame *frame, int index);
