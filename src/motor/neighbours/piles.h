/* Takes apart piles: many characters that have been put in one place.
 *
 * Every pair in a pile overlaps, so measuring them all would take quadratic time. Instead, those in
 * a crowded cell are *piled*: they ignore each other, and each scatters in a direction of its own.
 * As the pile thins they are *loose*: overlaps push them apart, but there are no planes between
 * them, or the first to come free would wall in the rest. All of them collide with everyone else.
 */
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

/* On each tick of a motor that is piled, is loose or has `overlaps` of its capsules with others.
 * Gives the move that is to free it, of which the scatter's part is at most `longest`. */
vec3s pile_move(Motor *motor, uint32_t overlaps, vec3s depenetration, float longest);

void piles_free(Piles *piles);
