#include "motor/move/one_way.h"

/* In metres: a surface may be this deep in the shape and still hold it, as a solid one would. */
#define MAX_OVERLAP 1e-3f

/* As a share of the radius: surfaces whose heights differ by less than this are one floor. It is
 * over twice what the foot can still be inside a platform at the crest of a ramp that leads to it.
 */
#define SAME_FLOOR_SHARE (1.0f / 16)

/* The cosine of the angle within which two normals are the same: just under one degree. */
#define SAME_NORMAL 0.9999f

static float same_floor_height(const MoveContext *context) {
    return SAME_FLOOR_SHARE * context->motor->derived.min_radius;
}

static const Body *one_way_body(const MoveContext *context, BodyId id) {
    const Body *body = space_find(context->space, id);
    return body && body->one_way ? body : NULL;
}

static bool is_ground(const MoveContext *context, const Contact *contact) {
    return motor_grounded(context->motor) && contact->body == context->motor->ground.body;
}

static bool is_on_edge(const Contact *contact) {
    return glms_vec3_dot(contact->normal, contact->face) < SAME_NORMAL;
}

static bool has_top_face(const Contact *contact) {
    return fabsf(contact->face.y) >= ONE_WAY_MIN_UP;
}

/* How far a point is above the plane of a contact's face. */
static float height_over_face(const Contact *contact, vec3s point) {
    float height = glms_vec3_dot(contact->face, glms_vec3_sub(point, contact->point));
    return contact->face.y < 0 ? -height : height;
}

static Point point_in_world(const MoveContext *context, const Contact *contact) {
    return point_add(context->query.frame.origin, to_world(context, contact->point));
}

/* How far a body's surface has moved on this tick. */
static vec3s surface_move(const MoveContext *context, const Body *body, const Contact *contact) {
    Point point = point_in_world(context, contact);
    Point before = pose_to_world(&body->settled, pose_to_local(&body->pose, point));
    return to_local(context, point_offset(before, point));
}

/* A capsule as it was before any turn or tilt that is being tried. */
static Capsule capsule_before(const MoveContext *context, int index) {
    Capsule capsule = axes_capsule(&context->one_way.axes, context->motor->shape.capsules[index]);
    return (Capsule){to_local(context, capsule.a), to_local(context, capsule.b), capsule.radius};
}

/* As a round foot rolls up onto an edge that slopes, their contact moves uphill along it. This is
 * how much higher it will end. */
static float rise_along_edge(const MoveContext *context, const Contact *edge) {
    vec3s along = vec3_unit_or(glms_vec3_cross(edge->normal, edge->face), vec3_of(1, 0, 0));
    float level_squared = dot_level(along, along);
    return (context->motor->derived.min_radius + SKIN) * along.y * along.y / level_squared *
           (sqrtf(level_squared) - edge->normal.y);
}

/* Whether an edge is low enough to step onto. The crest of a slope is measured from that slope. */
static bool is_step(const MoveContext *context, const Contact *edge) {
    const Motor *motor = context->motor;
    Contact top = *edge;
    /* A step that could be begun but not finished would be a wall. */
    if (!is_ground(context, edge)) top.point.y += rise_along_edge(context, edge);
    vec3s from_ground =
        to_local(context, point_offset(motor->ground.point, point_in_world(context, &top)));
    return is_within_step(context, &top) || glms_vec3_dot(to_local(context, motor->ground.normal),
                                                          from_ground) <= motor->params.step_height;
}

/* While bodies move, one may lift a character, but none may push it along the ground. */
static bool lifts(const MoveContext *context, const Body *body, const Contact *contact) {
    if (!is_walkable(context, contact->normal)) return !motor_grounded(context->motor);
    vec3s move = surface_move(context, body, contact);
    return !is_on_edge(contact) || move.y * contact->normal.y >= dot_level(move, contact->normal);
}

/* Whether a contact is too high to be with a foot. A long body is not to hang by its belly. */
static bool is_above_feet(const MoveContext *context, const Contact *contact) {
    const Motor *motor = context->motor;
    float reach = glm_max(motor->step_base + motor->params.step_height, motor->derived.min_radius);
    return !motor->derived.upright &&
           glms_vec3_dot(context->rise, contact->point) > reach + max_substep(context);
}

static bool is_from_above(const MoveContext *context, const Body *body, const Contact *contact) {
    if (contact->normal.y <= 0 || !has_top_face(contact) || is_above_feet(context, contact))
        return false;
    if (context->one_way.bodies_step > 0 && !is_ground(context, contact) &&
        !lifts(context, body, contact))
        return false;
    if (!is_on_edge(contact)) return true;
    if (!has_walkable_face(context, contact)) return contact->normal.y >= ONE_WAY_MIN_UP;
    return motor_grounded(context->motor) ? is_step(context, contact)
                                          : is_walkable(context, contact->normal);
}

static bool is_underside(const MoveContext *context, const Body *body, const Contact *contact) {
    Pose pose = pose_blend(&body->pose, &body->settled, context->query.rewind);
    return space_is_underside(context->space, body->id, contact->triangle,
                              unrotate(pose.rotation, context->query.frame.y));
}

static bool is_leaving(const MoveContext *context, const Body *body, const Contact *contact) {
    const Motor *motor = context->motor;
    vec3s velocity = to_local(context, glms_vec3_add(motor->velocity, motor->carried_velocity));
    vec3s move = glms_vec3_scale(velocity, (float)motor->derived.dt);
    return glms_vec3_dot(glms_vec3_sub(move, surface_move(context, body, contact)),
                         contact->normal) > 0;
}

/* For a contact that was taken where the character is. */
static bool is_passing_through(const MoveContext *context, const Body *body, const Contact *contact,
                               bool on_crest) {
    const Motor *motor = context->motor;
    /* A round foot that is put on a slope, or grows there, cuts into it and is still above it. */
    if ((motor->placed || is_ground(context, contact)) && contact->normal.y > 0 &&
        has_top_face(contact) && height_over_face(contact, glms_vec3_zero()) > -MAX_OVERLAP)
        return false;
    float depth = -contact->separation;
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

/* Fills `passing`. */
static void find_passing(MoveContext *context) {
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

static bool is_passed(const MoveContext *context, const Body *body, const Contact *contact) {
    EACH_CONTACT(passed, context->one_way.passing) {
        bool same_surface = passed->body == contact->body &&
                            (shape_is_convex(body->shape) || passed->triangle == contact->triangle);
        if (same_surface || is_same_floor(context, contact, passed)) return true;
    }
    return false;
}

/* Like a moving body, a one-way body is not one to be got out of. And a character that is carried
 * in a seat or a saddle goes wherever that does. */
static bool ignores_one_way(const MoveContext *context) {
    const Motor *motor = context->motor;
    return context->one_way.ignored || context->moving_bodies == MOVING_BODIES_IGNORED ||
           motor->attached_character || (motor->attached_body && !motor->clings);
}

/* A long body that swung a leg into the side of its own ground would fall through that, so a convex
 * body is solid all round while it is stood on. */
static bool may_hold(const MoveContext *context, const Body *body, const Contact *contact) {
    if (ignores_one_way(context)) return false;
    return (is_ground(context, contact) && shape_is_convex(body->shape)) ||
           (is_from_above(context, body, contact) && !is_underside(context, body, contact));
}

void filter_one_way(MoveContext *context, Contacts *contacts, size_t first) {
    bool found_passing = false;
    size_t kept = first;
    for (size_t i = first; i < contacts->count; i++) {
        const Contact *contact = &contacts->items[i];
        const Body *body = one_way_body(context, contact->body);
        if (body) {
            if (!may_hold(context, body, contact)) continue;
            if (!found_passing) find_passing(context);
            found_passing = true;
            if (is_passed(context, body, contact)) continue;
        }
        contacts->items[kept++] = *contact;
    }
    contacts->count = kept;
}

bool stands_on_one_way(const MoveContext *context) {
    return one_way_body(context, context->motor->ground.body);
}

float one_way_entry_depth(const MoveContext *context) {
    float upward = to_local(context, context->motor->ground.normal).y;
    return (SKIN + 1.5f * same_floor_height(context)) / glm_max(upward, ONE_WAY_MIN_UP);
}
