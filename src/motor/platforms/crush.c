#include "motor/platforms/crush.h"

#include "motor/move/contacts.h"
#include "motor/move/depenetrate.h"
#include "motor/platforms/enclosure.h"
#include "motor/platforms/spin.h"
#include "motor/platforms/wait.h"

/* A surface is moving away if more than this share of its move is. A turning body's move is known
 * only as a chord, so one that slides by has to count as closing in. */
#define RECEDING 0.1f

/* How far the surface itself, rather than the skin, is inside the shape at `at`. */
static float depth_at(const MoveContext *context, const Contact *contact, vec3s at) {
    return -(separation_at(contact, at) + context->skin);
}

static bool intrudes(const MoveContext *context, const Contact *contact, vec3s at) {
    return depth_at(context, contact, at) > RECOVERY_TOLERANCE;
}

static bool reaches_axis(const MoveContext *context, const Contact *contact, vec3s at) {
    return depth_at(context, contact, at) > AXIS_DEPTH * context->motor->derived.min_radius;
}

/* Takes the planes of all that is within the skin at `at`, even of the body that it is attached to.
 */
static void probe_everything(MoveContext *context, vec3s at) {
    BodyResponse moving_bodies = context->moving_bodies;
    BodyId attached = context->query.also_ignored;
    context->moving_bodies = MOVING_BODIES_SOLID;
    context->query.also_ignored = 0;
    collect_planes(context, at, 0);
    context->moving_bodies = moving_bodies;
    context->query.also_ignored = attached;
}

static bool is_attached_to(const MoveContext *context, BodyId body) {
    return body && body == context->query.also_ignored;
}

static bool is_surrounded_by(const MoveContext *context, const Body *mesh) {
    Pose pose = pose_blend(&mesh->pose, &mesh->settled, context->query.rewind);
    return mesh_surrounds(context, mesh, &pose, glms_vec3_zero());
}

static bool touches(const MoveContext *context, BodyId body) {
    EACH_CONTACT(contact, context->contacts) {
        if (contact->body == body) return true;
    }
    return false;
}

void crush_find_bodies(MoveContext *context) {
    Motor *motor = context->motor;
    const vec3s here = glms_vec3_zero();
    context_forget_crush(context);
    probe_everything(context, here);
    EACH_CONTACT(contact, context->contacts) {
        if (!moving_body_of(context, contact) || is_attached_to(context, contact->body)) continue;
        if (reaches_axis(context, contact, here)) body_set_add(&context->engulfing, contact->body);
        if (intrudes(context, contact, here)) body_set_add(&context->intruding, contact->body);
    }
    for (int i = 0; i < MOTOR_MAX_CRUSHERS; i++) {
        const Body *body = space_find(context->space, motor->crushers[i]);
        if (body && body->mesh && body->moving && motor_meets(motor, body) &&
            is_surrounded_by(context, body))
            body_set_add(&context->engulfing, body->id);
    }
    BodyId ground = motor_grounded(motor) ? motor->ground.body : 0;
    if (body_set_has(&context->intruding, ground) || body_set_has(&context->engulfing, ground))
        context->sunk_in = ground;
}

bool crush_closes_in(const MoveContext *context, const Contact *contact) {
    const Body *body = moving_body_of(context, contact);
    if (!body) return false;
    Point point = point_add(context->query.frame.origin, to_world(context, contact->point));
    vec3s shift = to_local(context, shift_between(body->settled, body->pose, point));
    return glms_vec3_dot(shift, contact->normal) > -RECEDING * glms_vec3_norm(shift);
}

/* Whether a contact is inside the shape at `at`, and still has a side to keep to. */
static bool presses(const MoveContext *context, const Contact *contact, vec3s at) {
    return depth_at(context, contact, at) > TOUCH &&
           !body_set_has(&context->engulfing, contact->body) &&
           !(is_attached_to(context, contact->body) && reaches_axis(context, contact, at));
}

bool crush_allows_carry(MoveContext *context, vec3s to, bool turns) {
    const Motor *motor = context->motor;
    BodyId carrier = motor->cache.carrier;
    /* Ground that sinks again leaves it where it is, and so comes out from under it. */
    if (context->sunk_in && to.y < -TOUCH) return false;
    if (!carrier && !motor->attached_character) return false;
    bool swings = turns && !motor->derived.upright;
    probe_everything(context, to);
    EACH_CONTACT(contact, context->contacts) {
        if (!moving_body_of(context, contact)) {
            if (separation_at(contact, to) < -NUDGE_TOLERANCE) return false;
        } else if (!presses(context, contact, to)) {
            continue;
        } else if (contact->body == carrier
                       ? space_may_wait(context->space, carrier)
                       : !body_set_has(&context->intruding, contact->body) || swings ||
                             glms_vec3_dot(to, contact->normal) < 0) {
            return false;
        }
    }
    return true;
}

static bool remembers(const Motor *motor, BodyId mesh) {
    for (int i = 0; i < MOTOR_MAX_CRUSHERS; i++)
        if (motor->crushers[i] == mesh) return true;
    return false;
}

/* In place of one that has left it. A mesh that was round it from the first is a room. */
static void remember_crusher(MoveContext *context, const Body *mesh) {
    Motor *motor = context->motor;
    if (remembers(motor, mesh->id) || is_surrounded_by(context, mesh)) return;
    for (BodyId *slot = motor->crushers; slot < motor->crushers + MOTOR_MAX_CRUSHERS; slot++) {
        if (*slot && (touches(context, *slot) || body_set_has(&context->engulfing, *slot)))
            continue;
        *slot = mesh->id;
        return;
    }
}

void crush_note_bodies(MoveContext *context, vec3s at) {
    probe_everything(context, at);
    EACH_CONTACT(contact, context->contacts) {
        const Body *body = moving_body_of(context, contact);
        if (!body || !presses(context, contact, at)) continue;
        bool enters = intrudes(context, contact, at) &&
                      !body_set_has(&context->intruding, body->id) &&
                      !is_attached_to(context, body->id);
        if (enters || crush_closes_in(context, contact))
            wait_blame(context, context->motor, body->id);
        if (body->mesh) remember_crusher(context, body);
    }
}

bool crush_forces_into_carrier(MoveContext *context, vec3s from, vec3s to) {
    if (!context->query.also_ignored) return false;
    probe_everything(context, to);
    vec3s push = glms_vec3_sub(to, from);
    EACH_CONTACT(contact, context->contacts) {
        if (is_attached_to(context, contact->body) && presses(context, contact, to) &&
            glms_vec3_dot(push, contact->normal) < -RECEDING * glms_vec3_norm(push))
            return true;
    }
    return false;
}

void crush_ease_out(MoveContext *context, double dt) {
    crush_find_bodies(context);
    vec3s at = glms_vec3_zero();
    context->moving_bodies = MOVING_BODIES_SOLID;
    if (context->engulfing.count ||
        !depenetrate(context, &at, 2 * context->motor->derived.min_radius))
        return;
    /* The short way out of a lift that has risen to its head is down the shaft. */
    if (context->sunk_in && at.y < -TOUCH) return;
    float length = glms_vec3_norm(at), longest = PARTING_SPEED * (float)dt;
    if (length > longest) at = glms_vec3_scale(at, longest / length);
    context->moving_bodies = MOVING_BODIES_YIELD;
    if (length > 0 && is_free(context, at, NUDGE_TOLERANCE)) context_advance(context, at);
}
