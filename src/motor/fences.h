/* Keeps characters off each other, with a plane between each pair of their capsules. */
#pragma once

#include "motor/grid.h"
#include "motor/mover.h"

/* Characters that overlap by more than this move apart. */
#define OVERLAP_TOLERANCE 5e-4f

/* How one capsule stands to another. */
typedef struct Separation {
    vec3s normal; /* toward the first; zero where their axes meet */
    vec3s point;  /* on the second */
    float gap;
} Separation;

/* The second capsule is given from `offset`. */
Separation capsule_separation(Capsule first, Capsule second, vec3s offset);

bool motors_collide(const Motor *a, const Motor *b);

/* During a tick: fences the motor in for a move of at most `travel`, and `climb` more along
 * gravity. Each of a pair may use half of their gap, so they cannot meet whichever moves first.
 * Gives the move in the world that would undo its half of any overlaps. */
vec3s fences_for_tick(Mover *mover, const Grid *grid, float travel, float climb);

/* Between ticks: fences for the characters within `reach` of the shape at `at`. */
void fences_around(Mover *mover, vec3s at, float reach);

/* The grid of all characters as they stand now. NULL if memory runs out. */
const Grid *crowd_live_grid(Crowd *crowd);
