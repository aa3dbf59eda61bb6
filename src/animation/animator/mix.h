/* The clips that a motion plays for some values of its inputs, and how much of each. */
#pragma once

#include "animation/animator/animator.h"

#define MIX_MAX_CLIPS 27 /* three from each blend, ANIMATOR_MAX_BLEND_DEPTH deep */

typedef struct Mix {
    int count;
    const ClipInstance *clips[MIX_MAX_CLIPS];
    float weights[MIX_MAX_CLIPS]; /* they add up to 1 */
    const ClipInstance *dominant; /* NULL if there are none */
    float frequency;              /* of the shared phase, in cycles a second */
    vec2s velocity;               /* m/s right and forward */
} Mix;

void mix_motion(const Animator *animator, int32_t node, const float *inputs, Mix *mix);

/* From one phase to another, either way, with its move in the frame that its turn leads to. */
RootMotion mix_root_motion(const Mix *mix, float from, float to);

/* Whether its clips mean to turn the character. */
bool mix_turns(const Mix *mix);

/* A mix, and the phases between which it is played on one tick. They may be several cycles apart.
 */
typedef struct MixInterval {
    Mix mix;
    float from, to;
} MixInterval;

/* Cycles a second, even of a blend in which only an idle plays; 0 with no clip. */
static inline float mix_own_frequency(const Mix *mix) {
    return mix->frequency > 0 || !mix->dominant ? mix->frequency : mix->dominant->frequency;
}
