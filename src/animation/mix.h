/* The clips that a motion plays for some values of its inputs, and how much of each. */
#pragma once

#include "animation/animator.h"

#define MIX_MAX_TAKES 27 /* three from each blend, ANIMATOR_MAX_BLEND_DEPTH deep */

typedef struct Mix {
    int count;
    const Take *takes[MIX_MAX_TAKES];
    float weights[MIX_MAX_TAKES]; /* they add up to 1 */
    const Take *heaviest;         /* NULL if there are none */
    float frequency;              /* of the shared phase, in passes a second */
    vec2s velocity;               /* m/s right and forward */
} Mix;

void mix_motion(const Animator *animator, int32_t node, const float *inputs, Mix *mix);
