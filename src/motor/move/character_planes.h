/* Keeps characters off each other, with a plane between each pair of their capsules.
 *
 * In a tick, everyone's planes come from where the characters stood before any had moved. Each of a
 * pair may use half of their separation, so they cannot meet whichever moves first. */
#pragma once

#include "motor/move/context.h"

/* Characters that overlap by more than this move apart. It is half of the 1 mm that is promised. */
#define OVERLAP_TOLERANCE 5e-4f

/* How much nearer to another character one may come in a tick. Within the skin it is a little below
 * zero, which takes back what the solver lets pass. Otherwise a jammed pair would creep together.
 */
static inline float allowed_approach(float separation) {
    return glm_max(separation - SKIN, -SOLVER_TOLERANCE) / 2;
}

/* Before the motors from index `first` are moved: builds the planes of as many as make a batch, for
 * the moves that they are expected to make. Gives the index after the last, at most `end`. */
size_t character_planes_prepare(MoveContext *context, const Space *space, const Grid *grid,
                                Motor *const *motors, size_t first, size_t end, float dt);

/* Then, for each of those in turn: gives the context the planes for a move within `bounds`. */
Overlaps character_planes_for_move(MoveContext *context, const Grid *grid, MoveBounds bounds);

/* For a motor that has made its move of this tick, and is to be carried up to `travel` metres
 * further: gives the context the planes for what is left of its half of each separation. */
void character_planes_for_ride(MoveContext *context, const Grid *grid, float travel);

/* Whether the shape has come up against any of the context's planes. */
bool touches_character(const MoveContext *context);

/* While the others stand still: gives the context a plane for each character within `reach` of the
 * shape at `at`. In a live grid they are in order of id. */
void character_planes_around(MoveContext *context, vec3s at, float reach);
