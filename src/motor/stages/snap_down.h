/* The snap down stage: keeps a character on ground that drops away, as on stairs or over a crest.
 */
#pragma once

#include "motor/stages/substep_end.h"

/* For an end with no support. Lowers it onto ground that is within `distance` below the last floor,
 * or else finds the steep faces that it is wedged between. With neither, it is left as it is. */
void snap_down(MoveContext *context, vec3s move, float distance, SubstepEnd *end);
