/* The stage of a character's pose that keeps its free feet planted or clear of the ground. */
#pragma once

#include "world/characters/pose_frame.h"

/* It comes after all else that moves the feet. */
void pose_keep_contact(const PoseFrame *frame);
