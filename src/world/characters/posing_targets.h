/* The stage of the pose that aims, looks and reaches. It goes by state alone, so scripts see it. */
#pragma once

#include "world/characters/pose_frame.h"

void pose_toward_targets(const PoseFrame *frame);
