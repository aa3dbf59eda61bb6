/* What a frame is drawn from. */
#pragma once

#include "collision/space.h"

typedef struct Eye {
    Pose pose;   /* looking along its -Z */
    Point focus; /* what it orbits */
    float fov;   /* degrees, from top to bottom */
    float near;  /* metres */
} Eye;
