/* Two-bone inverse kinematics on the matrices of a posed skeleton. */
#pragma once

#include "animation/animator.h"

/* The distance from hip to ankle beyond which it should not be stretched. */
float leg_max_length(const Leg *leg, const mat4s *joints);

/* Bends the leg, in the plane that it is bent in, to bring the ankle as near `target` as it can
 * reach. The foot keeps the way it faces, but for being turned by `foot_turn`. */
void leg_solve(const Leg *leg, const Skeleton *skeleton, mat4s *joints, vec3s target,
               versors foot_turn);

/* Turns a joint and all below it about a point, and then moves them. NO_JOINT is above all. */
void joints_move(const Skeleton *skeleton, mat4s *joints, int32_t top, versors turn, vec3s pivot,
                 vec3s shift);
