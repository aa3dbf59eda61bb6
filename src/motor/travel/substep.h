/* One substep of a move, through the stages in turn. */
#pragma once

#include "motor/stages/substep_end.h"

/* Makes a move of at most max_substep, and updates the motor's ground and wall. On the ground, the
 * move must lie along it, and the result is false if the character is stopped dead. */
bool substep(MoveContext *context, vec3s move, SubstepEnd *end);
