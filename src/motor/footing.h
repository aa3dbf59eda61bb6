/* The ground under a character, looked for along its own up, and on its solid layers alone. */
#pragma once

#include "motor/motor.h"

typedef struct Footing {
    float depth;  /* below the feet; negative above them */
    vec3s normal; /* the face's, never an edge's */
} Footing;

/* What its own shape stands on, or would come down on within `distance`. */
bool motor_ground_below(const Space *space, const Motor *motor, float distance, Footing *footing);

/* By a ray from the height of its head, this far to the right of and ahead of its feet. */
bool motor_ground_at(const Space *space, const Motor *motor, float right, float forward,
                     float distance, Footing *footing);
