#pragma once

#include "api/call.h"

/* Poses a character that has a rig, as character_pose does, and lists its joints. `matrices` takes
 * one for each. */
size_t api_pose(World *world, Character *character, Pose drawn, float lag, mat4s *matrices,
                GaitJoint *joints, size_t capacity);
