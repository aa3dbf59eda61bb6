/* A character can walk off its ground onto steep faces, slide back down them, and walk off again at
 * the same place for ever. would_fall_back foresees most such falls. For the rest, the motor
 * remembers where its last fall began, for as long as it holds one direction near there. */
#pragma once

#include "motor/move/context.h"

/* Before a substep that takes a character off its ground. */
void note_fall(MoveContext *context);

/* Whether a move off the ground would start no further on than the last one did. */
bool repeats_fall(const MoveContext *context, vec3s move);

/* On each tick that starts with a fall remembered. */
void forget_fall_if_stale(Motor *motor);
