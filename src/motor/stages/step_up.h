/* The step up stage: climbs onto what has blocked a slide, if that is a step. */
#pragma once

#include "motor/stages/substep_end.h"

/* Whether a slide has been blocked by something low, which may be a step. */
bool is_blocked_by_step(const MoveContext *context, vec3s move, const SubstepEnd *end);

/* Casts the shape down from the step height at the end of the move, and places it on the step. It
 * replaces `end` only if that makes more progress, and says whether it did. If not, `contacts` is
 * unchanged too. */
bool step_up(MoveContext *context, vec3s move, SubstepEnd *end);
