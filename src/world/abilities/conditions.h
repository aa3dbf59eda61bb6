/* The facts about a character that abilities declare as preconditions. */
#pragma once

#include "world/state/character.h"

/* Of a mask of conditions, those that hold. */
uint32_t conditions_of(const Character *character, uint32_t wanted);
