/* Standing still. */
#pragma once

#include "motor/move/mover.h"

/* Checks the ground under a character that is not moving, and moves it only if that has gone. */
void walk_in_place(Mover *mover, float snap);
