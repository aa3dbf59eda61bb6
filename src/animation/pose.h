/* The pose that a playback has reached. No tick needs it. */
#pragma once

#include "animation/playback.h"

/* How the clips move one foot, in the character's frame. */
typedef struct FootMotion {
    /* The blend of where each clip has the ankle. Blending the legs' angles only comes near it. */
    vec3s ankle;
    vec3s velocities[2]; /* m/s over the ground, of the HEEL and the TOE */
} FootMotion;

typedef struct PoseMotion {
    FootMotion feet[ANIMATOR_MAX_FEET];
    float speed; /* m/s of the body over the ground */
    float ik;    /* how much of what is playing wants its feet placed, from 0 to 1 */
} PoseMotion;

/* Writes each joint's matrix in the character's frame, as it was `lag` seconds before the end of
 * the last tick, which lasted `dt`. `motion` may be NULL. */
void playback_pose(const Playback *playback, const Animator *animator, float lag, float dt,
                   mat4s *joints, PoseMotion *motion);
