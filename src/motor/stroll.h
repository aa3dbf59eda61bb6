/* The commonest move of all: one stride, with nothing near but floor and other characters. */
#pragma once

#include "motor/mover.h"

/* Makes a move, given in the world, as travel would. False, with the motor unchanged, if it turns
 * out to be any other kind. */
bool stroll(Mover *mover, const vec3s *move);
