/* A whole move: cuts it into substeps, and takes what they run into out of the velocity. */
#pragma once

#include "motor/move/context.h"

/* The move is given in the world. On the ground, it must lie along the ground. */
void travel(MoveContext *context, vec3s move);
