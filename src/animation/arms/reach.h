/* Brings a humanoid's hands and feet to points. For one that a limb is too short for, the collar
 * bone turns, then the spine leans, and then the whole body moves as far as the goal allows. */
#pragma once

#include "animation/animator/animator.h"
#include "animation/arms/goals.h"
#include "animation/pose/model_pose.h"

void reach_solve(const Animator *animator, const IkGoals *goals, ModelPose *pose);
