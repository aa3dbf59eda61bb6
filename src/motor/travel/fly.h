/* Moving through the air, one substep at a time. */
#pragma once

#include "motor/move/context.h"

/* What a substep met, in the order in which it is to be taken out of the velocity. */
typedef struct Pushes {
    vec3s level, free;
    BodyId body; /* the one most in the way */
} Pushes;

/* Takes a substep of at most max_substep, and leaves the motor's ground as it then is. With
 * gravity, no horizontal move is turned into a climb. */
Pushes fly_substep(MoveContext *context, vec3s substep);
