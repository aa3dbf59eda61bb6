/* The stages of a character's pose that put its feet on the ground. */
#pragma once

#include "world/characters/pose_frame.h"

/* How it is moving over what it stands on, or else holds. */
void pose_describe_ground(const PoseFrame *frame, LegInput *input);

/* Foot IK, which follows on from the last frame drawn. */
void pose_place_feet(const PoseFrame *frame);
