/* Turns a humanoid's upper body, which its clips point straight ahead, to another direction. */
#pragma once

#include "animation/animator/animator.h"
#include "animation/arms/goals.h"
#include "animation/pose/model_pose.h"

void aim_solve(const Animator *animator, const AimGoal *goal, ModelPose *pose);
