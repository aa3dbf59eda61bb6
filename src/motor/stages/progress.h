/* Decides whether a blocked substep is worth taking. This is what keeps a character from jittering.
 *
 * Each blocked substep on the ground must gain on the direction that was asked for. So a character
 * that holds one direction never comes back to where it was, and comes to rest in a corner. */
#pragma once

#include "motor/stages/substep_end.h"

/* The fraction of a move that a blocked character must still make, or else it stays where it is.
 * For a slide along the floor this only has to be above noise. A step up or down is worked out less
 * exactly, and the next tick could lose a slight gain again, which would be seen as jitter. */
#define MIN_SLIDE_PROGRESS 1e-4f
#define MIN_STEP_PROGRESS 0.01f

bool blocked_move_gains(vec3s position, vec3s move, float fraction);

/* Whether a position gains `fraction` of a move, seen from above. */
static inline bool makes_progress(vec3s position, vec3s move, float fraction) {
    return !was_blocked(position, move) || blocked_move_gains(position, move, fraction);
}

/* Whether a position could be the nearest free one to the end of a move. Where the free space is
 * convex and holds the start, that position p is no further off than the move m, and has
 * dot(p, m) >= dot(p, p). Round edges make it not quite convex, so half of that will do. One that
 * fails has been thrown off by a tangent that was collected too far away. */
static inline bool is_projection_of(vec3s position, vec3s move) {
    float length = glms_vec3_norm(position), asked = glms_vec3_norm(move);
    return length <= asked + POSITION_ERROR &&
           glms_vec3_dot(position, move) >= length * length / 2 - SOLVER_TOLERANCE * asked;
}

/* For a blocked end with no support: whether it would only slide back down what blocked it, to
 * where it has made no progress. It would then walk off again, and again. */
bool would_fall_back(MoveContext *context, vec3s move, vec3s position);

/* Two walls can turn a velocity back against the input. Whether a blocked end is such a rebound,
 * and so slow that the input would undo it in two ticks. The character would rock in the corner. */
bool is_rebound(const MoveContext *context, vec3s move, vec3s position);
