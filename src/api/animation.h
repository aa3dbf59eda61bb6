#pragma once

#include "api/call.h"
#include "world/characters/posing.h"

/* Of a character that has a rig: lists up to `capacity` joints, with copies of their matrices
 * unless those are in the list already. */
void api_list_joints(const Character *character, JointMatrices matrices, GaitJoint *joints,
                     size_t capacity);

/* A task that puts a character's matrices straight into its list, if there is room for all. */
PoseTask api_pose_task(Character *character, Pose placement, GaitJoint *joints, size_t capacity);
