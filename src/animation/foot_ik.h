/* Foot IK: keeps planted feet where they are, on whatever is under them. It belongs to the picture.
 * It remembers the last frame drawn, so nothing in a tick or a snapshot may depend on it. */
#pragma once

#include "animation/foot_ik_state.h"
#include "animation/pose.h"

/* Changes `joints`, which playback_pose has written along with `intent`. */
void foot_ik_apply(FootIk *foot_ik, const Animator *animator, const PoseIntent *intent,
                   const FootGround *support, mat4s *joints);
