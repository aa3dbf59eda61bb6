/* Keeps characters off each other, with a plane between each pair of their capsules. */
#pragma once

#include "motor/move/mover.h"

/* Characters that overlap by more than this move apart. */
#define OVERLAP_TOLERANCE 5e-4f

/* During a tick, before the motors with indices from `first` are moved: fences each in for the move
 * that it is expected to make. Gives the index after the last that it has done so for, which is at
 * most `end`. */
size_t fences_look_ahead(Mover *mover, const Space *space, const Grid *grid, Motor *const *motors,
                         size_t first, size_t end, float dt);

/* Then, for each of those in turn: fences it in for a move of at most `travel`, and `climb` more
 * along gravity. Each of a pair may use half of their gap, so they cannot meet whichever moves
 * first. Gives the move in the world that would undo its half of any overlaps. */
vec3s fences_for_tick(Mover *mover, const Grid *grid, float travel, float climb);

/* Between ticks: fences for the characters within `reach` of the shape at `at`. */
void fences_around(Mover *mover, vec3s at, float reach);
