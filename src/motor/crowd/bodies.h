/* Changes to bodies, other than their moves. Characters near one first record the space around
 * them. */
#pragma once

#include "motor/crowd/crowd.h"

/* As space_add, space_update and space_remove. Once there are motors, bodies change through these,
 * so that a character can be let out of one that is put over it. One that stands on a body whose
 * size changes rises or sinks with the surface under it. */
GaitStatus crowd_add_body(Crowd *crowd, const Body *body);
GaitStatus crowd_update_body(Crowd *crowd, const Body *body);
void crowd_remove_body(Crowd *crowd, BodyId id);
