/* Moving through the air, one stride at a time. */
#pragma once

#include "motor/move/mover.h"

/* What a stride met, in the order in which it is to be taken out of the velocity. */
typedef struct Pushes {
    vec3s level, free;
    BodyId body; /* the one most in the way */
} Pushes;

/* Takes a stride of at most mover_max_stride, and leaves the motor's ground as it then is. With
 * gravity, no horizontal move is turned into a climb. */
Pushes fly_stride(Mover *mover, vec3s stride);
