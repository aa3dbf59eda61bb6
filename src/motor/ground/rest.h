/* Standing still. */
#pragma once

#include "motor/move/context.h"

/* Checks the ground under a character that is not moving, and moves it only if that has gone. */
void walk_in_place(MoveContext *context, float snap);
