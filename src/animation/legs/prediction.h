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

/* Where that frame will be, in this ground frame, if the character goes on as it is. */
typedef struct Travel {
    vec3s move;
    versors turn;
} Travel;

Travel predict_travel(const FootFrame *frame, float seconds);
