#include "motor/move/one_way.h"

#include "motor/move/one_way_passing.h"
#include "motor/move/one_way_top.h"

/* A character that is carried in a seat or a saddle goes wherever that does. */
static bool ignores_one_way(const MoveContext *context) {
    const Motor *motor = context->motor;
    return context->one_way.ignored || motor->attached_character ||
           (motor->attached_body && !motor->clings);
}

/* A long body that swung a leg into the side of its own ground would fall through that, so a convex
 * body is solid all round while it is stood on. */
static bool may_hold(const MoveContext *context, const Body *body, const Contact *contact) {
    if (ignores_one_way(context)) return false;
    return (is_ground(context, contact) && shape_is_convex(body->shape)) ||
           is_on_top(context, body, contact);
}

void filter_one_way(MoveContext *context, Contacts *contacts, size_t first) {
    bool found_passing = false, are_planes = contacts == &context->contacts;
    size_t kept = first;
    for (size_t i = first; i < contacts->count; i++) {
        Contact *contact = &contacts->items[i];
        const Body *body = one_way_body(context, contact->body);
        if (body) {
            if (!may_hold(context, body, contact)) continue;
            if (!found_passing) find_passing(context);
            found_passing = true;
            float separation = passed_separation(context, body, contact);
            if (separation < -MAX_OVERLAP || (separation < INFINITY && !are_planes)) continue;
            /* One that is on its way out through the skin is not lifted, but cannot be pushed back
             * in by a wall. */
            contact->separation += glm_max(context->skin - separation, 0);
        }
        contacts->items[kept++] = *contact;
    }
    contacts->count = kept;
}

bool is_one_way(const MoveContext *context, const Contact *contact) {
    return context->one_way.present && one_way_body(context, contact->body);
}

bool stands_on_one_way(const MoveContext *context) {
    return one_way_body(context, context->motor->ground.body);
}

/* Half as much again as counts as the same floor, so that it is not lifted back from the next. */
float one_way_entry_depth(const MoveContext *context) {
    return SKIN + 1.5f * same_floor_height(context);
}
