/* Pushes a shape out of what it overlaps. No such push becomes velocity. */
#pragma once

#include "motor/move/context.h"

/* Whether nothing is more than `tolerance` into the skin of the shape at `position`. */
bool is_free(MoveContext *context, vec3s position, float tolerance);

/* Moves `position` by the shortest distance, up to `limit`, that frees the shape. False, with it
 * unchanged, if that cannot be done. If it was free already, `contacts` is left with the planes
 * there. */
bool depenetrate(MoveContext *context, vec3s *position, float limit);

/* The same, but it gives up the skin if it must. The motor is then `tight`. */
bool depenetrate_or_drop_skin(MoveContext *context, vec3s *position, float limit);

/* Gives up the skin, if that alone frees the shape where it is. */
bool drop_skin(MoveContext *context);

/* Moves a `tight` motor a little, if that gives it room for its usual skin. */
void regain_skin(MoveContext *context);
