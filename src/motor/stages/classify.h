/* The classify stage: works out what the character stands on and what wall it touches. */
#pragma once

#include "motor/stages/substep_end.h"

/* Sets the motor's ground and wall as they will be at the end, from the contacts in hand. */
void classify_ground(MoveContext *context, vec3s move, SubstepEnd *end);
