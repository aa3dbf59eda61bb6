#include "motor/move/one_way_top.h"

/* The cosine of 15 degrees. A foot that meets an edge this near to the face's normal is all but
 * over the face. */
#define OVER_FACE 0.966f

/* At the crest of a slope, a foot is straight above the face for much longer than that. */
static bool is_over_face(const Contact *contact) {
    float cosine = glms_vec3_dot(contact->normal, contact->face);
    return cosine > OVER_FACE ||
           cosine * contact->normal.y > OVER_FACE * OVER_FACE * contact->face.y;
}

static Point point_in_world(const MoveContext *context, const Contact *contact) {
    return point_add(context->query.frame.origin, to_world(context, contact->point));
}

vec3s surface_move(const MoveContext *context, const Body *body, const Contact *contact) {
    Point point = point_in_world(context, contact);
    Point before = pose_to_world(&body->settled, pose_to_local(&body->pose, point));
    return to_local(context, point_offset(before, point));
}

/* As a round foot rolls up onto an edge that slopes, their contact moves uphill along it. This is
 * how much higher it will end. */
static float rise_along_edge(const MoveContext *context, const Contact *edge) {
    vec3s along = vec3_unit_or(glms_vec3_cross(edge->normal, edge->face), vec3_of(1, 0, 0));
    float level_squared = dot_horizontal(along, along);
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
    if (!is_walkable(context, contact->normal)) return false;
    vec3s move = surface_move(context, body, contact);
    return is_over_face(contact) ||
           move.y * contact->normal.y >= dot_horizontal(move, contact->normal);
}

/* Whether a contact is too high to be with a foot. A long body is not to hang by its belly. */
static bool is_above_feet(const MoveContext *context, const Contact *contact) {
    const Motor *motor = context->motor;
    float reach = glm_max(motor->step_base + motor->params.step_height, motor->derived.min_radius);
    return !motor->derived.upright &&
           glms_vec3_dot(context->step_axis, contact->point) > reach + max_substep(context);
}

static bool is_underside(const MoveContext *context, const Body *body, const Contact *contact) {
    Pose pose = pose_blend(&body->pose, &body->settled, context->query.rewind);
    return space_is_underside(context->space, body->id, contact->triangle,
                              unrotate(pose.rotation, context->query.frame.y));
}

/* The edge of a walkable top holds a foot that is over it, or that can step onto it. To any
 * other it is the side. */
static bool edge_holds(const MoveContext *context, const Contact *edge) {
    if (!has_walkable_face(context, edge)) return edge->normal.y >= ONE_WAY_MIN_UP;
    return is_walkable(context, edge->normal) ||
           (motor_grounded(context->motor) && is_step(context, edge));
}

bool is_on_top(const MoveContext *context, const Body *body, const Contact *contact) {
    if (contact->normal.y <= 0 || !has_top_face(contact)) return false;
    if (is_above_feet(context, contact)) return false;
    if (is_on_edge(contact) && !edge_holds(context, contact)) return false;
    bool may_push = context->one_way.bodies_step > 0 && motor_grounded(context->motor) &&
                    !is_ground(context, contact);
    if (may_push && !lifts(context, body, contact)) return false;
    return !is_underside(context, body, contact);
}
