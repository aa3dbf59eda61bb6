/* Foot IK: keeps planted feet where they are, on whatever is under them. It affects only rendering.
 * It remembers the last frame drawn, so nothing in a tick or a snapshot may depend on it. */
#pragma once

#include "animation/legs/foot_ik_state.h"
#include "animation/pose/model_pose.h"
#include "animation/pose/pose_motion.h"

/* Changes `pose`, which playback_pose has written along with `motion`. */
void foot_ik_apply(FootIk *foot_ik, const Animator *animator, const PoseMotion *motion,
                   const FootGround *ground, ModelPose *pose);
