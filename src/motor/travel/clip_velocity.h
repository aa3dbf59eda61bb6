/* Takes what a substep has run into out of the motor's velocity. */
#pragma once

#include "motor/stages/substep_end.h"

/* Each is given the substep's move, in the world. */

/* For a substep that started on ground with this normal. It keeps the velocity along the ground. */
void clip_on_ground(MoveContext *context, vec3s move, vec3s normal, const SubstepEnd *end);

/* For one that started in the air. It is a part of `whole_move`. Gives the move
 * for the next substep, clipped in the same way. */
vec3s clip_in_air(MoveContext *context, vec3s move, vec3s whole_move, const SubstepEnd *end);
