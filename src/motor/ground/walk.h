/* Moving along the ground, one stride at a time. */
#pragma once

#include "motor/move/mover.h"

/* Takes a stride of at most mover_max_stride, which lies along the ground, and leaves the motor's
 * ground as it then is. It goes no more than `snap` down to find it. Gives the horizontal push that
 * the stride met, and false if that has stopped it dead. */
bool walk_stride(Mover *mover, vec3s stride, float snap, vec3s *push);

/* Whether a stride would only carry on the rebound of an earlier one, against what input asks. */
bool is_rebound(const Mover *mover, vec3s at);
