/* Warps the legs to the character's motion, and puts its feet on whatever is under them. It affects
 * only rendering. It remembers the last frame drawn, so nothing in a tick or a snapshot may depend
 * on it. */
#pragma once

#include "animation/legs/state.h"
#include "animation/pose/model_pose.h"
#include "animation/pose/pose_motion.h"

void foot_ik_apply(FootIk *state, const Animator *animator, const PoseMotion *motion,
                   const LegInput *input, ModelPose *pose);

/* In a crowd, the state has left the processor's cache since the last frame. */
void foot_ik_prefetch(const FootIk *state, const Animator *animator);
