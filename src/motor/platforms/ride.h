/* Takes a character through one tick's move of whatever carries it. */
#pragma once

#include "motor/move/context.h"

/* A carrier's move, and what else moves near the character meanwhile. */
typedef struct Ride {
    Pose from, to;
    Point anchor; /* the point of the character that stays fixed on the carrier */
    vec3s shift;  /* of that point */
    float others; /* the furthest that another body's surface moves there */
    bool rewinds; /* whether bodies are met on their way, rather than where they end */
} Ride;

/* Never less than the angle. */
float radians_between(versors a, versors b);

/* Degrees of yaw. */
double ride_turn(const Ride *ride, vec3s up);

/* Ground that moves without tilting keeps its rider just as it was, so only other bodies need a
 * probe. False, with the motor unchanged, for any other ride. */
bool ride_rigidly(MoveContext *context, const Ride *ride, const Body *carrier);

/* Any ride, in which the character may be pushed aside or crushed. */
void ride_in_pieces(MoveContext *context, const Ride *ride);
