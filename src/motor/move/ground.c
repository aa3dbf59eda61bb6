#include "motor/move/ground.h"

#include "motor/move/contact_filter.h"

static vec3s upward_face(const Contact *contact) {
    return contact->face.y < 0 ? glms_vec3_negate(contact->face) : contact->face;
}

/* The ground's normal is a face's, so that stairs are level and do not slow a character. Of the
 * walkable faces that meet at an edge, it is the one that the contact leans most toward. A
 * tangent can win over the face just beyond it, so their points need only be near each other. */
static vec3s ground_normal(const MoveContext *context, const Contact *support) {
    const vec3s up = vec3_of(0, 1, 0);
    if (support->on_face) return support->floor ? support->normal : up;
    vec3s best = has_walkable_face(context, support) ? upward_face(support) : up;
    float best_cosine = -INFINITY;
    EACH_CONTACT(other, context->contacts) {
        if (!other->body || !has_walkable_face(context, other) ||
            !within(other->point, support->point, TANGENT_SPAN))
            continue;
        float cosine = glms_vec3_dot(upward_face(other), support->normal);
        if (cosine > best_cosine) best_cosine = cosine, best = upward_face(other);
    }
    return best;
}

void set_ground(MoveContext *context, const Contact *support, vec3s position) {
    Motor *motor = context->motor;
    SupportType type = !support->floor              ? SUPPORT_EDGE
                       : support->triangle == WEDGE ? SUPPORT_WEDGE
                                                    : SUPPORT_FLOOR;
    motor->ground =
        (Ground){GROUND_WALKABLE, support->body,
                 point_add(context->query.frame.origin, to_world(context, support->point)),
                 to_world(context, ground_normal(context, support)), type};
    /* An edge leaves the base where it was, so that steep edges cannot be climbed one by one. */
    float base =
        support->floor ? glms_vec3_dot(context->step_axis, support->point) : motor->step_base;
    base -= glms_vec3_dot(context->step_axis, position);
    /* A long body whose belly lies on a ledge still steps with its legs. */
    motor->step_base = motor->derived.upright ? base : glm_min(base, motor->derived.min_radius);
}

void set_wall(MoveContext *context, vec3s position) {
    Motor *motor = context->motor;
    float nearest = WALL_RANGE;
    motor->touching_wall = false;
    EACH_CONTACT(contact, context->contacts) {
        if (contact->floor || !contact->body || is_ceiling(contact)) continue;
        float separation = separation_at(contact, position);
        bool is_step =
            !contact->on_face && motor_grounded(motor) && is_within_step(context, contact);
        if (separation >= WALL_RANGE || is_step) continue;
        if (moving_body_of(context, contact)) body_set_add(&context->moving_walls, contact->body);
        if (separation >= nearest) continue;
        nearest = separation;
        motor->touching_wall = true;
        motor->wall_normal = to_world(context, contact->normal);
    }
}
