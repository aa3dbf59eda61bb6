/* Takes a character through one tick's move of its carrier: the body that it stands on or is
 * attached to, or its mount. Other moving bodies push it on the way. */
#pragma once

#include "motor/move/context.h"

/* For what rounding and the skin add to a distance that was worked out between surfaces. */
#define RIDE_MARGIN (4 * SKIN)

typedef struct Ride {
    Pose from, to;       /* of the carrier; the same where there is none */
    Point anchor;        /* the point of the character that stays fixed on the carrier */
    vec3s displacement;  /* of that point */
    float other_travel;  /* the furthest that another body's surface moves near it */
    bool sweeps_bodies;  /* whether they are met on their way, rather than where they end */
    bool on_solid_floor; /* the carrier is the ground, and collides with the character */
} Ride;

/* Degrees of yaw. */
double ride_turn(const Ride *ride, vec3s up);

/* In substeps, in which the character may be pushed aside or crushed. */
void ride_move(MoveContext *context, const Ride *ride);
