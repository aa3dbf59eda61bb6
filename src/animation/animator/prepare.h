/* Computes what follows from the lists of an animator, and finds the faults in them. */
#pragma once

#include "animation/animator/animator.h"

typedef struct AnimatorFault {
    int32_t node; /* or NO_NODE */
    char text[200];
} AnimatorFault;

/* Measures the legs and the clips, and triangulates the blend spaces. GAIT_BAD_VALUE comes with a
 * fault. */
GaitStatus animator_prepare(Animator *animator, SkinPoints *skin, AnimatorFault *fault);

/* Makes a node ready to play, if it stands for one of the rig's clips and has never been played.
 * This is the one change to a prepared animator, and none can tell when it was made. */
GaitStatus animator_prepare_clip(const Animator *animator, int32_t node);
