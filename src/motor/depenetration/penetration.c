#include "motor/depenetration/penetration.h"

#include "motor/depenetration/enclosure.h"
#include "motor/move/contact_filter.h"
#include "motor/move/contacts.h"

void penetration_collect_planes(MoveContext *context, vec3s at) {
    BodyResponse moving_bodies = context->moving_bodies;
    BodyId attached = context->query.also_ignored;
    context->moving_bodies = MOVING_BODIES_SOLID;
    context->query.also_ignored = 0;
    collect_planes(context, at, 0);
    context->moving_bodies = moving_bodies;
    context->query.also_ignored = attached;
}

bool penetration_is_surrounded(const MoveContext *context, const Body *mesh) {
    Pose pose = pose_blend(&mesh->pose, &mesh->settled, context->query.rewind);
    return mesh_surrounds(context, mesh, &pose, glms_vec3_zero());
}

void penetration_classify(MoveContext *context) {
    Motor *motor = context->motor;
    const vec3s here = glms_vec3_zero();
    context_forget_crush(context);
    penetration_collect_planes(context, here);
    EACH_CONTACT(contact, context->contacts) {
        if (!moving_body_of(context, contact) || is_attached_to(context, contact->body)) continue;
        if (penetration_reaches_axis(context, contact, here))
            body_set_add(&context->passable, contact->body);
        if (penetration_depth(context, contact, here) > RECOVERY_TOLERANCE)
            body_set_add(&context->penetrating, contact->body);
    }
    for (int i = 0; i < MOTOR_MAX_CRUSHERS; i++) {
        const Body *body = space_find(context->space, motor->crushers[i]);
        if (body && !shape_is_convex(body->shape) && body->moving && motor_meets(motor, body) &&
            penetration_is_surrounded(context, body))
            body_set_add(&context->passable, body->id);
    }
    BodyId ground = motor_grounded(motor) ? motor->ground.body : 0;
    if (body_set_has(&context->penetrating, ground) || body_set_has(&context->passable, ground))
        context->penetrating_ground = ground;
}

void penetration_recover(MoveContext *context, double dt) {
    penetration_classify(context);
    vec3s at = glms_vec3_zero();
    context->moving_bodies = MOVING_BODIES_SOLID;
    if (context->passable.count ||
        !depenetrate(context, &at, 2 * context->motor->derived.min_radius))
        return;
    /* The short way out of a lift that has risen to its head is down the shaft. */
    if (context->penetrating_ground && at.y < -TOUCH) return;
    float length = glms_vec3_norm(at), longest = DEPENETRATION_SPEED * (float)dt;
    if (length > longest) at = glms_vec3_scale(at, longest / length);
    context->moving_bodies = MOVING_BODIES_YIELD;
    if (length > 0 && is_free(context, at, NUDGE_TOLERANCE)) context_advance(context, at);
}
