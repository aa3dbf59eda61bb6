/* Two-bone IK for a humanoid's limb. */
#pragma once

#include "animation/animator/upper_body.h"
#include "animation/pose/model_pose.h"

/* Brings the end as near the point as it can get. A foot keeps the way that it faces, and a hand
 * goes along with its forearm. */
void limb_solve(const UpperBody *body, LimbName name, vec3s point, ModelPose *pose);
