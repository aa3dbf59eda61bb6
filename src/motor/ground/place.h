/* Where a substep on the ground would end, and the tests that its stages share. */
#pragma once

#include "motor/move/contacts.h"

/* Planes lower a substep by this much at most; any more takes a drop. */
#define MAX_SINK (0.7f * CONTACT_MARGIN)

/* How far a character is pressed down to learn whether steep faces hold it. */
#define PRESS 1e-3f

/* Where a substep would end. */
typedef struct Place {
    vec3s at;
    bool supported;
    Contact support; /* `floor` says whether its normal is walkable */
} Place;

/* Notes in the motor the ground and any wall at a place that it is about to move to. */
static inline void arrive(MoveContext *context, const Place *place) {
    set_wall(context, place->at);
    if (place->supported)
        set_ground(context, &place->support, place->at);
    else
        motor_leave_ground(context->motor);
}

static inline bool was_pushed(vec3s at, vec3s target) {
    return !vec3_equal(vec3_of(at.x, 0, at.z), vec3_of(target.x, 0, target.z));
}

/* Each substep taken must gain on the intent, which is what brings a character to rest in a corner.
 */
static inline bool gains(vec3s at, vec3s target) {
    float length_squared = dot_level(target, target);
    return dot_level(at, target) > 1e-4f * length_squared + 1e-6f * sqrtf(length_squared);
}

/* Whether a contact that is in the way is low enough and so shaped that it may be a step. */
static inline bool may_be_step(const MoveContext *context, const Contact *contact) {
    bool faces_up = contact->normal.y > MIN_SUPPORT_Y ||
                    (contact->normal.y > -MIN_SUPPORT_Y && has_walkable_face(context, contact));
    return faces_up && contact->body && is_within_step(context, contact);
}
