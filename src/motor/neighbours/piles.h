/* Finds piles: many characters that have been put in one place.
 *
 * Every pair in a pile overlaps, so measuring them all would take quadratic time. Instead, piled
 * characters ignore each other, and scatter until they are thin enough on the ground to be parted
 * in pairs. They still collide with everyone else. */
#pragma once

#include "base/array.h"
#include "base/map.h"
#include "motor/state/state.h"

/* In degrees. Its multiples spread evenly round a circle, however many are taken. */
#define GOLDEN_ANGLE 137.50776405

/* All zero is empty. */
typedef struct Piles {
    ARRAY(Motor *) candidates;
    Map counts; /* by cell; empty between ticks */
} Piles;

/* For each motor of a tick that collides with characters. One that overlapped no one on its last
 * tick needs no looking at. False if memory runs out. */
static inline bool piles_note(Piles *piles, Motor *motor) {
    return (motor->overlap == OVERLAP_NONE && !motor->placed) ||
           array_push(&piles->candidates, motor);
}

/* Makes each candidate's `overlap` OVERLAP_PILED or else OVERLAP_NONE, which its move will correct.
 * False if memory runs out. */
bool piles_find(Piles *piles);

/* The way that a piled character goes: level, in the world, and no longer than 1. */
vec3s pile_scatter(const Motor *motor);

void piles_free(Piles *piles);
