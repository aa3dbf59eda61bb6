/* Turns the head toward a point, with each joint of the animator's look chain doing its share. */
#pragma once

#include "animation/animator/animator.h"
#include "animation/arms/goals.h"
#include "animation/pose/model_pose.h"

/* `spine` is from 0 to 1: how free a humanoid's spine is to help. */
void look_at_solve(const LookChain *look, const LookGoal *goal, float spine, ModelPose *pose);
