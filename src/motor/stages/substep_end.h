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

/* Whether something has turned a move aside or cut it short, seen from above. */
static inline bool was_blocked(vec3s position, vec3s move) {
    return position.x != move.x || position.z != move.z;
}

/* Whether any floor's plane passes above a position. */
static inline bool has_floor_above(const MoveContext *context, vec3s position) {
    bool found = false;
    EACH_CONTACT(contact, context->contacts) {
        found |= contact->floor & (separation_at(contact, position) < 0);
    }
    return found;
}
