#include "motor/move/one_way_passing.h"

#include "motor/move/one_way_top.h"

/* How far a point is above the plane of a contact's face. */
static float height_over_face(const Contact *contact, vec3s point) {
    float height = glms_vec3_dot(contact->face, glms_vec3_sub(point, contact->point));
    return contact->face.y < 0 ? -height : height;
}

/* A capsule as it was before any turn or tilt that is being tried. */
static Capsule capsule_before(const MoveContext *context, int index) {
    Capsule capsule = axes_capsule(&context->one_way.axes, context->motor->shape.capsules[index]);
    return (Capsule){to_local(context, capsule.a), to_local(context, capsule.b), capsule.radius};
}

/* Never during a tilt, which swings the feet whatever the velocity is. */
static bool is_leaving(const MoveContext *context, const Body *body, const Contact *contact) {
    const Motor *motor = context->motor;
    if (!vec3_equal(context->one_way.axes.up, motor->axes.up)) return false;
    vec3s velocity = to_local(context, glms_vec3_add(motor->velocity, motor->carried_velocity));
    vec3s move = glms_vec3_scale(velocity, (float)motor->derived.dt);
    return glms_vec3_dot(glms_vec3_sub(move, surface_move(context, body, contact)),
                         contact->normal) > 0;
}

/* For a contact that was taken where the character is. */
static bool is_passing_through(const MoveContext *context, const Body *body, const Contact *contact,
                               bool on_crest) {
    const Motor *motor = context->motor;
    float depth = -contact->separation;
    /* A round foot that is put on a slope, or grows there, cuts into it and is still above it. The
     * far leg of a long body may go right through. */
    if ((motor->placed || is_ground(context, contact)) && contact->normal.y > 0 &&
        has_top_face(contact) && height_over_face(contact, glms_vec3_zero()) > -MAX_OVERLAP &&
        depth < AXIS_DEPTH * motor->derived.min_radius)
        return false;
    if (is_ground(context, contact) || (on_crest && is_walkable(context, contact->normal)))
        return depth > same_floor_height(context);
    if (motor_grounded(motor)) return depth > MAX_OVERLAP;
    /* A jump that is still on its way out through the skin must not be taken for a landing. */
    return depth > MAX_OVERLAP || (depth > 2 * TOUCH - context->skin && !motor->placed &&
                                   contact->normal.y > 0 && is_leaving(context, body, contact));
}

/* Whether it stands on the upper edge of a slope, by the contacts where it is. */
static bool is_on_crest(const MoveContext *context, const Contacts *contacts) {
    const Motor *motor = context->motor;
    if (!motor_grounded(motor) || to_local(context, motor->ground.normal).y > SAME_NORMAL)
        return false;
    EACH_CONTACT(contact, *contacts) {
        if (is_ground(context, contact) && !is_on_edge(contact) &&
            contact->separation > -MAX_OVERLAP)
            return false;
    }
    return true;
}

void find_passing(MoveContext *context) {
    Contacts *passing = &context->one_way.passing;
    NearbyQuery query = context->query;
    query.rewind = glm_min(query.rewind + context->one_way.bodies_step, 1);
    passing->count = 0;
    for (int i = 0; i < context->motor->shape.count; i++) {
        Capsule capsule = query.region = capsule_before(context, i);
        query.region.radius += 2 * SKIN;
        context->out_of_memory |=
            !nearby_gather(context->nearby, context->space, &context->motor->nearby, &query) ||
            !nearby_planes(context->nearby, &capsule, 2 * SKIN, passing);
    }
    bool on_crest = is_on_crest(context, passing);
    size_t kept = 0;
    EACH_CONTACT(contact, *passing) {
        const Body *body = one_way_body(context, contact->body);
        if (body && is_passing_through(context, body, contact, on_crest))
            passing->items[kept++] = *contact;
    }
    passing->count = kept;
}

static bool is_shape_over_face(const MoveContext *context, const Contact *contact) {
    for (int i = 0; i < context->motor->shape.count; i++) {
        Capsule capsule = capsule_before(context, i);
        if (glm_min(height_over_face(contact, capsule.a), height_over_face(contact, capsule.b)) <
            capsule.radius - MAX_OVERLAP)
            return false;
    }
    return true;
}

/* Whether a contact is on the floor that `passed` is part of. A foot that is in one triangle or
 * tile would otherwise catch on the next, and a long body would hang by its other legs. */
static bool is_same_floor(const MoveContext *context, const Contact *contact,
                          const Contact *passed) {
    if (!has_top_face(passed) ||
        fabsf(height_over_face(passed, contact->point)) > same_floor_height(context) ||
        is_shape_over_face(context, contact))
        return false;
    /* Its own ground goes on holding it where another surface crosses that. */
    return !is_ground(context, contact) ||
           (passed->body == contact->body &&
            fabsf(glms_vec3_dot(passed->face, contact->face)) > SAME_NORMAL);
}

float passed_separation(const MoveContext *context, const Body *body, const Contact *contact) {
    float least = INFINITY;
    EACH_CONTACT(passed, context->one_way.passing) {
        bool same_surface = passed->body == contact->body &&
                            (shape_is_convex(body->shape) || passed->triangle == contact->triangle);
        if (same_surface || is_same_floor(context, contact, passed))
            least = glm_min(least, passed->separation);
    }
    return least;
}
