/* Moving along the ground, one substep at a time. */
#pragma once

#include "motor/move/context.h"

/* Takes a substep of at most max_substep, which lies along the ground, and leaves the motor's
 * ground as it then is. It goes no more than `snap` down to find it. Gives the horizontal push that
 * the substep met, and false if that has stopped it dead. */
bool walk_substep(MoveContext *context, vec3s substep, float snap, vec3s *push);

/* Whether a substep would only carry on the rebound of an earlier one, against what input asks. */
bool is_rebound(const MoveContext *context, vec3s at);
