/* The pose that a playback has reached. No tick needs it. */
#pragma once

#include "animation/pose/model_pose.h"
#include "animation/pose/pose_motion.h"

/* Writes each joint's matrix relative to its parent, as it was `lag` seconds before the end of the
 * last tick, which lasted `dt`. `motion` may be NULL. */
void playback_pose(const Playback *playback, const Animator *animator, float lag, float dt,
                   mat4s *joints, PoseMotion *motion);
