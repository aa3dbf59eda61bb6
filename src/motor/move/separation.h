/* Keeps characters off each other, with a plane between each pair of their capsules. */
#pragma once

#include "motor/move/context.h"

/* Characters that overlap by more than this move apart. */
#define OVERLAP_TOLERANCE 5e-4f

/* During a tick, before the motors with indices from `first` are moved: separating planes each in
 * for the move that it is expected to make. Gives the index after the last that it has done so for,
 * which is at most `end`. */
size_t separate_batch(MoveContext *context, const Space *space, const Grid *grid,
                      Motor *const *motors, size_t first, size_t end, float dt);

/* Then, for each of those in turn: separating planes it in for a move of at most `travel`, and
 * `climb` more along gravity. Each of a pair may use half of their separation, so they cannot meet
 * whichever moves first. Gives the move in the world that would undo its half of any overlaps. */
vec3s separate_for_tick(MoveContext *context, const Grid *grid, float travel, float climb);

/* Between ticks: separating planes for the characters within `reach` of the shape at `at`. */
void separate_around(MoveContext *context, vec3s at, float reach);
