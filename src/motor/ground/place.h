/* Where a stride on the ground would end, and the tests that its stages share. */
#pragma once

#include "motor/move/probe.h"

/* Planes lower a stride by this much at most; any more takes a drop. */
#define MAX_SINK (0.7f * REACH_MARGIN)

/* How far a character is pressed down to learn whether steep faces hold it. */
#define PRESS 1e-3f

/* Where a stride would end. */
typedef struct Place {
    vec3s at;
    bool supported;
    Contact support; /* `floor` says whether its normal is walkable */
} Place;

/* Notes in the motor the ground and any wall at a place that it is about to move to. */
static inline void arrive(Mover *mover, const Place *place) {
    mover_note_wall(mover, place->at);
    if (place->supported)
        mover_stand(mover, &place->support, place->at);
    else
        motor_leave_ground(mover->motor);
}

static inline bool was_pushed(vec3s at, vec3s target) {
    return !vec3_equal(vec3_of(at.x, 0, at.z), vec3_of(target.x, 0, target.z));
}

/* Each stride taken must gain on the intent, which is what brings a character to rest in a corner.
 */
static inline bool gains(vec3s at, vec3s target) {
    float length_squared = dot_level(target, target);
    return dot_level(at, target) > 1e-4f * length_squared + 1e-6f * sqrtf(length_squared);
}

/* Whether a contact that is in the way is low enough and so shaped that it may be a step. */
static inline bool may_be_step(const Mover *mover, const Contact *contact) {
    bool faces_up = contact->normal.y > MIN_SUPPORT_Y ||
                    (contact->normal.y > -MIN_SUPPORT_Y && mover_on_tread(mover, contact));
    return faces_up && contact->body && mover_within_step(mover, contact);
}
