/* A long body's slight tilt and turn, made on trust so that the probe for its substep tests them
 * too.
 */
#pragma once

#include "motor/move/context.h"

/* How a motor is to be turned on this tick. */
typedef struct Bearing {
    bool tilts;
    vec3s up;
    double turn; /* degrees */
} Bearing;

/* What it takes to undo one. */
typedef struct Veer {
    versors frame;
    double yaw;
    vec3s lift;  /* in the world */
    float sweep; /* the furthest that it has moved any part of the shape */
} Veer;

/* Takes up a bearing with no test. False, with the motor unchanged, unless it is slight and the
 * motor is a long body on open ground. */
bool veer_begin(MoveContext *context, const Bearing *bearing, Veer *veer);

/* For when no substep has shown that there is room: nudges the motor clear, or else undoes the veer
 * and gives false. */
bool veer_confirm(MoveContext *context, const Veer *veer);
