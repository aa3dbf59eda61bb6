/* Striking a prop. */
#pragma once

#include "world/state/world.h"

/* Changes its velocities at once. `impulse` is in N·s, and within MAX_IMPULSE. `point` is in the
 * world, or is NULL for its centre of mass. */
GaitStatus prop_apply_impulse(World *world, BodyId id, vec3s impulse, const Point *point);
