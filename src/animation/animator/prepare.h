/* Computes what follows from the lists of an animator, and finds the faults in them. */
#pragma once

#include "animation/animator/animator.h"

typedef struct AnimatorFault {
    int32_t node; /* or NO_NODE */
    char text[200];
} AnimatorFault;

/* Measures the clips and triangulates the blend spaces. GAIT_BAD_VALUE comes with a fault. */
GaitStatus animator_prepare(Animator *animator, AnimatorFault *fault);
