/* The tick of a motor whose own time stands still. */
#pragma once

#include "motor/state/state.h"

/* Whether it needs a move even so: to find its ground, or to go with a conveyor or a platform. */
bool stopped_needs_move(const Space *space, const Motor *motor);

/* The motion of its own, which waits for its time to go on. */
typedef struct OwnMotion {
    vec3s velocity; /* relative to its platform */
    float turned;
    bool velocity_given, launched;
} OwnMotion;

/* Leaves it at rest on its platform, for one move. */
OwnMotion stopped_set_aside(Motor *motor);
void stopped_put_back(Motor *motor, OwnMotion own);
