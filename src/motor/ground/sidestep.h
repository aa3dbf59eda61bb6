/* Keeps a substep behind its separating planes, where they and the ground underfoot are all that
 * matter.
 *
 * Seen from above, each separating plane cuts the ground along a line. The nearest place behind
 * them all lies on one of those, so each line is tried, four at a time. The solver would take them
 * one by one, with a branch on each that in a crowd is as good as random. */
#pragma once

#include "motor/move/context.h"

/* For an erect shape with separating planes: `move` lies along its ground, in the world, and `at`
 * is the same in the move context's frame. Moves `at` by the least horizontal amount along that
 * ground. False, with `at` unchanged, if no place is free or there are more separating planes than
 * can stand round one character.
 */
bool sidestep(const MoveContext *context, const vec3s *move, vec3s *at);
