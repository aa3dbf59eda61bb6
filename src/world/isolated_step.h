/* Stepping some characters alone, while the rest of the world stays as it is. Only their own
 * scripts receive their events. Whatever those scripts do to anything else is undone at the end.
 *
 * While it lasts, the world's clock reads as the first character's. */
#pragma once

#include "world/state/world.h"

/* Between an enter and its leave, and between ticks. `with` has the handles of the other characters
 * and the moving bodies that are to advance too. */
GaitStatus isolated_step_run(World *world, Character *character, int64_t ticks, const Value *with,
                             size_t count);

/* While that is running: a script is about to use this body, character, camera or world. */
void isolated_step_touch(World *world, Value handle);
/* Whether that would do nothing. */
bool isolated_step_has_touched(const World *world, Value handle);
