#include "motor/platforms/crush.h"

#include "motor/depenetration/penetration.h"
#include "motor/move/contact_filter.h"
#include "motor/move/contacts.h"
#include "motor/platforms/displacement.h"
#include "motor/platforms/wait.h"

/* A surface is moving away if more than this fraction of its move is. A turning body's move is
 * known only as a chord, so one that slides by has to count as approaching. */
#define RECEDING 0.1f

static bool touches(const MoveContext *context, BodyId body) {
    EACH_CONTACT(contact, context->contacts) {
        if (contact->body == body) return true;
    }
    return false;
}

bool crush_is_approaching(const MoveContext *context, const Contact *contact) {
    const Body *body = moving_body_of(context, contact);
    if (!body) return false;
    Point point = point_add(context->query.frame.origin, to_world(context, contact->point));
    vec3s displacement = to_local(context, displacement_at(body->settled, body->pose, point));
    return glms_vec3_dot(displacement, contact->normal) > -RECEDING * glms_vec3_norm(displacement);
}

/* Whether a contact is inside the shape at `at`, though not so deep that it is passed through. */
static bool presses_on(const MoveContext *context, const Contact *contact, vec3s at) {
    return penetration_depth(context, contact, at) > TOUCH &&
           !body_set_has(&context->passable, contact->body) &&
           !(is_attached_to(context, contact->body) &&
             penetration_reaches_axis(context, contact, at));
}

/* For a contact of a crushed motor that is being carried to `to`. */
static bool stops_carry(const MoveContext *context, const Contact *contact, vec3s to,
                        bool shape_moves) {
    if (!moving_body_of(context, contact)) return separation_at(contact, to) < -NUDGE_TOLERANCE;
    if (!presses_on(context, contact, to)) return false;
    /* A carrier that crushes takes along whoever it is inside. One that can wait must do so. */
    if (contact->body == context->motor->cache.carrier)
        return space_may_wait(context->space, contact->body);
    bool enters = !body_set_has(&context->penetrating, contact->body);
    bool may_go_deeper = shape_moves || glms_vec3_dot(to, contact->normal) < 0;
    return enters || may_go_deeper;
}

bool crush_allows_carry(MoveContext *context, vec3s to, bool turns) {
    const Motor *motor = context->motor;
    /* Ground that has risen into it comes out again by sinking without it. */
    if (context->penetrating_ground && to.y < -TOUCH) return false;
    if (!motor->cache.carrier && !motor->attached_character) return false;
    bool shape_moves = turns && !motor->derived.upright;
    penetration_collect_planes(context, to);
    EACH_CONTACT(contact, context->contacts) {
        if (stops_carry(context, contact, to, shape_moves)) return false;
    }
    return true;
}

static bool is_known_crusher(const Motor *motor, BodyId mesh) {
    for (int i = 0; i < MOTOR_MAX_CRUSHERS; i++)
        if (motor->crushers[i] == mesh) return true;
    return false;
}

/* Takes the slot of a mesh that has left the character. One that surrounded it from the first is a
 * room, and no crusher. */
static void remember_crusher(MoveContext *context, const Body *mesh) {
    Motor *motor = context->motor;
    if (is_known_crusher(motor, mesh->id) || penetration_is_surrounded(context, mesh)) return;
    for (BodyId *slot = motor->crushers; slot < motor->crushers + MOTOR_MAX_CRUSHERS; slot++) {
        if (*slot && (touches(context, *slot) || body_set_has(&context->passable, *slot))) continue;
        *slot = mesh->id;
        return;
    }
}

void crush_note_bodies(MoveContext *context, vec3s at) {
    penetration_collect_planes(context, at);
    EACH_CONTACT(contact, context->contacts) {
        const Body *body = moving_body_of(context, contact);
        if (!body || !presses_on(context, contact, at)) continue;
        bool enters = penetration_depth(context, contact, at) > RECOVERY_TOLERANCE &&
                      !body_set_has(&context->penetrating, body->id) &&
                      !is_attached_to(context, body->id);
        if (enters || crush_is_approaching(context, contact))
            wait_request(context, context->motor, body->id);
        if (!shape_is_convex(body->shape)) remember_crusher(context, body);
    }
}

bool crush_is_pushed_into_carrier(MoveContext *context, vec3s from, vec3s to) {
    if (!context->query.also_ignored) return false;
    penetration_collect_planes(context, to);
    vec3s push = glms_vec3_sub(to, from);
    EACH_CONTACT(contact, context->contacts) {
        if (is_attached_to(context, contact->body) && presses_on(context, contact, to) &&
            glms_vec3_dot(push, contact->normal) < -RECEDING * glms_vec3_norm(push))
            return true;
    }
    return false;
}
