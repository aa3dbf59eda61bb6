#include "motor/stages/classify.h"

#include "motor/move/ground.h"
#include "motor/stages/crease.h"

/* The touched contact that faces most nearly up, if any faces up at all. */
static const Contact *flattest_contact(const MoveContext *context, vec3s position) {
    const Contact *flattest = NULL;
    EACH_CONTACT(contact, context->contacts) {
        if (contact->normal.y > (flattest ? flattest->normal.y : MIN_SUPPORT_Y) &&
            separation_at(contact, position) < TOUCH)
            flattest = contact;
    }
    return flattest;
}

static void set_steep_ground(MoveContext *context, const Contact *contact) {
    /* Sliding off the edge of a walkable face, it is the edge that is steep. */
    vec3s normal = has_walkable_face(context, contact) ? contact->normal : contact->face;
    Point point = point_add(context->query.frame.origin, to_world(context, contact->point));
    context->motor->ground =
        (Ground){GROUND_STEEP, contact->body, point, to_world(context, normal), SUPPORT_FLOOR};
}

/* For a character in the air that has been pushed upward: a floor, a wedge or a steep face. */
static void find_support(MoveContext *context, vec3s move, SubstepEnd *end) {
    bool stopped = context->motor->params.use_gravity && stops_fall(end->position.y, move.y) &&
                   within(end->position, glms_vec3_zero(), SUPPORT_RANGE);
    vec3s push = stopped ? vec3_of(0, 1, 0) : end->free_push;
    const Contact *flattest = flattest_contact(context, end->position);
    if (flattest && flattest->floor) {
        end->supported = true;
        end->support = *flattest;
        return;
    }
    end->supported = wedge_from_push(context, end->position, push, &end->support) ||
                     (flattest && find_wedge(context, end->position, &end->support));
    if (flattest && !end->supported) set_steep_ground(context, flattest);
}

void classify_ground(MoveContext *context, vec3s move, SubstepEnd *end) {
    if (!end->supported) {
        bool was_in_air = !motor_grounded(context->motor);
        motor_leave_ground(context->motor);
        if (was_in_air && end->free_push.y > 0) find_support(context, move, end);
    }
    set_wall(context, end->position);
    if (end->supported) set_ground(context, &end->support, end->position);
}
