/* The stages of a character's pose that put its feet on the ground. */
#pragma once

#include "world/characters/pose_frame.h"

/* Foot IK, which follows on from the last frame drawn. */
void pose_place_feet(const PoseFrame *frame);
