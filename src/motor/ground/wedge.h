/* Ground that is made of steep faces which hold a character up together. */
#pragma once

#include "motor/move/context.h"

/* Whether the contacts hold a character up at `at` together, and if so the floor they amount to. */
bool find_wedge(const MoveContext *context, vec3s at, Contact *floor);

/* The same, given the push with which they have stopped a fall. */
bool wedge_of(const MoveContext *context, vec3s at, vec3s push, Contact *floor);

/* The highest walkable crease between two contacts that passes above `lowest` at `target`. */
bool find_crease(const MoveContext *context, vec3s target, float lowest, Contact *floor);
