/* Where a substep ends. Each stage improves on it, and the motor moves only after the last. */
#pragma once

#include "motor/move/contacts.h"

typedef struct SubstepEnd {
    vec3s position; /* of the feet */
    bool supported;
    Contact support; /* what it stands on there; `floor` is false for the edge or riser of a step */
    /* In the air, the two corrections that were made to the move, in order. */
    vec3s horizontal_push, free_push;
    BodyId obstacle; /* in the air, the body that was most in the way */
} SubstepEnd;

/* The share of a move that a blocked character must still make, or else it stays where it is. For a
 * slide along the floor this only has to be above noise. A step up or down is worked out less
 * exactly, and the next tick could lose a slight gain again, which would be seen as jitter. */
#define MIN_SLIDE_PROGRESS 1e-4f
#define MIN_STEP_PROGRESS 0.01f

/* In metres: the rounding of a contact. */
#define PROGRESS_ROUNDING 1e-6f

/* The sine of one degree. A character that meets a wall more squarely than that does not slide. */
#define MIN_SLIDE_SINE 0.01745f

/* Whether something has turned a move aside or cut it short, seen from above. */
static inline bool was_blocked(vec3s position, vec3s move) {
    return position.x != move.x || position.z != move.z;
}

/* Whether a position could be the nearest free one to the end of a move. Where the free space is
 * convex and holds the start, that position p is no further off than the move m, and has
 * dot(p, m) >= dot(p, p). Round edges make it not quite convex, so half of that will do. One that
 * fails has been thrown off by a tangent that was collected too far away. */
static inline bool is_projection_of(vec3s position, vec3s move) {
    float length = glms_vec3_norm(position), asked = glms_vec3_norm(move);
    return length <= asked + 2 * TOUCH &&
           glms_vec3_dot(position, move) >= length * length / 2 - SOLVER_TOLERANCE * asked;
}

/* Whether a move on the ground is worth making. Each one that is made gains on the direction that
 * was asked for, so a character can never come back to where it was, and it rests in a corner. */
static inline bool makes_progress(vec3s position, vec3s move, float share) {
    if (!was_blocked(position, move)) return true;
    float length = horizontal_length(move);
    float needed =
        glm_max(share * length + PROGRESS_ROUNDING, MIN_SLIDE_SINE * horizontal_length(position));
    return dot_level(position, move) > needed * length;
}
