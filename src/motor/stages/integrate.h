/* The integrate stage: this tick's velocity, and the move that it asks for. */
#pragma once

#include "motor/move/context.h"

/* Applies input, root motion and `gravity` (m/s²) to the velocity, and takes off if that points
 * away from the ground. Gives the move in the world, with what a conveyor adds. */
vec3s integrate_velocity(MoveContext *context, float gravity);

/* Before that: the furthest that the move could be, in metres. */
float longest_move(const MoveContext *context, float gravity);
