/* Standing still, which is a substep with no move. */
#pragma once

#include "motor/move/context.h"

/* Checks the ground under a character that is not moving. It is moved only if that ground has gone,
 * and then by at most `snap_distance`. */
void stand(MoveContext *context, float snap_distance);
