/* The exact state, at one tick, of all that a client predicts. A server sends one when the client
 * takes control, when its digest is wrong, and when it is to predict another character. */
#pragma once

#include "net/digest.h"
#include "net/trajectory.h"

/* Bytes, before it is written as a difference from the last. */
#define MAX_CORRECTION (120 * 1024)

typedef struct Correction {
    int64_t tick;
    Group group;
    bool restarts;     /* the client's clock and its inputs so far are of no use */
    bool is_waiting;   /* see Input */
    bool follows_loss; /* some input has been missed lately */
    bool turns;        /* the scene has set the look direction, to the next two */
    double look_yaw, look_pitch;
    Trajectories platforms;
    /* The rest are filled in by reading, and lie in its bytes. */
    WorldState world; /* only its clock and its gravity */
    Reader actions;   /* their names, in the server's order */
    Reader bindings;  /* those that the character has been given in play */
    Reader characters[MAX_PREDICTED];
} Correction;

/* The world has to have each of the group. */
GaitStatus correction_write(World *world, const Correction *correction, Writer *writer);

/* False if it is malformed. Nothing is changed. */
bool correction_read(World *world, Reader reader, Correction *correction);

/* Restores one of the group, which the world has to have. */
GaitStatus correction_restore(World *world, const Correction *correction, int index);
