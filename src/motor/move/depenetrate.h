/* Gets a shape out of what it overlaps. None of this becomes velocity. */
#pragma once

#include "motor/move/context.h"

/* Overlaps of the skin that are left alone. No move ends deeper than the first, so a character that
 * has only moved never passes the second, and checking it again changes nothing. */
#define NUDGE_TOLERANCE 3e-4f
#define RECOVERY_TOLERANCE 7e-4f

/* Whether the shape at `at` is less than `tolerance` into the skin of everything. */
bool is_free(MoveContext *context, vec3s at, float tolerance);

/* Moves `at` by the least amount, up to `limit`, that clears the shape. False, with `at` unchanged,
 * if that cannot be done or the axis meets a surface. If it was clear already, `contacts` is left
 * with all that is within CONTACT_MARGIN. */
bool depenetrate(MoveContext *context, vec3s *at, float limit);

/* The same, giving up the skin if it must, in which case the motor becomes `tight`. */
bool depenetrate_or_drop_skin(MoveContext *context, vec3s *at, float limit);

/* Moves a `tight` motor a little, if that gives it room for its usual skin. */
void regain_skin(MoveContext *context);
