/* The last stage of a pose: a ragdoll takes the place of all that came before. */
#pragma once

#include "world/characters/pose_frame.h"

/* For a character that has one. It only turns joints, and moves the hips, so bones keep their
 * lengths. */
void pose_follow_ragdoll(const PoseFrame *frame);
