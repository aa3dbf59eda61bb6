/* Collects the contact planes around a character's shape. */
#pragma once

#include "motor/move/context.h"

/* Fills `contacts` with a plane for each triangle, round shape and character within `margin` of the
 * shape at `position`. Each separation is that of the skin with the feet at the frame's origin, and
 * `floor` says whether the normal is walkable. False if a surface has reached a capsule's axis,
 * where it has no side, or if memory has run out. */
bool collect_planes(MoveContext *context, vec3s position, float margin);

/* Appends the planes that keep it off other characters, as collect_planes does. */
bool add_separating_planes(MoveContext *context);

/* Whether a position touches a tangent too far from where that was collected. */
static inline bool touches_stale_tangent(const MoveContext *context, vec3s position,
                                         vec3s collected_at) {
    vec3s shift = glms_vec3_sub(position, collected_at);
    float shift_squared = glms_vec3_norm2(shift);
    if (shift_squared < TANGENT_SPAN * TANGENT_SPAN) return false;
    EACH_CONTACT(contact, context->contacts) {
        if (contact->on_face || separation_at(contact, position) > TOUCH) continue;
        float along = glms_vec3_dot(shift, contact->normal);
        if (shift_squared - along * along > TANGENT_SPAN * TANGENT_SPAN) return true;
    }
    return false;
}

/* Whether planes that were collected with CONTACT_MARGIN also describe another position. */
static inline bool planes_hold_at(const MoveContext *context, vec3s position, vec3s collected_at) {
    return within(position, collected_at, CONTACT_MARGIN) &&
           !touches_stale_tangent(context, position, collected_at);
}
