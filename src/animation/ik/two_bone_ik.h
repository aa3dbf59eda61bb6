/* Two-bone inverse kinematics on a pose. */
#pragma once

#include "animation/animator/animator.h"
#include "animation/pose/model_pose.h"

/* The distance from hip to ankle beyond which it should not be stretched. */
float leg_max_length(const Leg *leg, ModelPose *pose);

/* Bends the leg, in the plane that it is bent in, to bring the ankle as near `target` as it can
 * reach. The foot keeps the way it faces, but for being turned by `foot_turn`. */
void leg_solve(const Leg *leg, ModelPose *pose, vec3s target, versors foot_turn);
