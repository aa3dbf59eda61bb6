/* Takes what a substep has run into out of the motor's velocity. */
#pragma once

#include "motor/stages/substep_end.h"

/* Each is given the move that the substep was asked for, and gives the move for the next one. Both
 * are in the world. */

/* `normal` is that of the ground that it started on. */
vec3s clip_on_ground(MoveContext *context, vec3s move, vec3s normal, const SubstepEnd *end);

/* For a substep that started in the air. `heading` is the whole move that it is part of. */
vec3s clip_in_air(MoveContext *context, vec3s move, vec3s heading, const SubstepEnd *end);
