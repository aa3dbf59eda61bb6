#include "motor/platforms/crush.h"

#include "motor/move/probe.h"
#include "motor/move/room.h"
#include "motor/platforms/enclosure.h"
#include "motor/platforms/spin.h"
#include "motor/platforms/wait.h"

/* A surface is moving away if more than this share of its move is. A turning body's move is known
 * only as a chord, so one that slides by has to count as closing in. */
#define RECEDING 0.1f

/* How far the surface itself, rather than the skin, is inside the shape at `at`. */
static float depth_at(const Mover *mover, const Contact *contact, vec3s at) {
    return -(slack_at(contact, at) + mover->skin);
}

static bool intrudes(const Mover *mover, const Contact *contact, vec3s at) {
    return depth_at(mover, contact, at) > RECOVERY_TOLERANCE;
}

static bool reaches_axis(const Mover *mover, const Contact *contact, vec3s at) {
    return depth_at(mover, contact, at) > AXIS_DEPTH * mover->motor->derived.min_radius;
}

/* Takes the planes of all that is within the skin at `at`, even of the body that it is attached to.
 */
static void probe_everything(Mover *mover, vec3s at) {
    Movers movers = mover->movers;
    BodyId attached = mover->query.also_ignored;
    mover->movers = MOVERS_SOLID;
    mover->query.also_ignored = 0;
    mover_probe(mover, at, 0);
    mover->movers = movers;
    mover->query.also_ignored = attached;
}

static bool is_attached_to(const Mover *mover, BodyId body) {
    return body && body == mover->query.also_ignored;
}

static bool is_surrounded_by(const Mover *mover, const Body *mesh) {
    Pose pose = pose_blend(&mesh->pose, &mesh->settled, mover->query.rewind);
    return mesh_surrounds(mover, mesh, &pose, glms_vec3_zero());
}

static bool touches(const Mover *mover, BodyId body) {
    EACH_CONTACT(contact, mover->contacts) {
        if (contact->body == body) return true;
    }
    return false;
}

void crush_survey(Mover *mover) {
    Motor *motor = mover->motor;
    const vec3s here = glms_vec3_zero();
    mover_forget_crush(mover);
    probe_everything(mover, here);
    EACH_CONTACT(contact, mover->contacts) {
        if (!mover_moving_body(mover, contact) || is_attached_to(mover, contact->body)) continue;
        if (reaches_axis(mover, contact, here)) body_set_add(&mover->engulfing, contact->body);
        if (intrudes(mover, contact, here)) body_set_add(&mover->intruding, contact->body);
    }
    for (int i = 0; i < MOTOR_MAX_CRUSHERS; i++) {
        const Body *body = space_find(mover->space, motor->crushers[i]);
        if (body && body->mesh && body->moving && motor_meets(motor, body) &&
            is_surrounded_by(mover, body))
            body_set_add(&mover->engulfing, body->id);
    }
    BodyId ground = motor_grounded(motor) ? motor->ground.body : 0;
    if (body_set_has(&mover->intruding, ground) || body_set_has(&mover->engulfing, ground))
        mover->sunk_in = ground;
}

bool crush_closes_in(const Mover *mover, const Contact *contact) {
    const Body *body = mover_moving_body(mover, contact);
    if (!body) return false;
    Point point = point_add(mover->query.frame.origin, mover_world(mover, contact->point));
    vec3s shift = mover_local(mover, shift_between(body->settled, body->pose, point));
    return glms_vec3_dot(shift, contact->normal) > -RECEDING * glms_vec3_norm(shift);
}

/* Whether a contact is inside the shape at `at`, and still has a side to keep to. */
static bool presses(const Mover *mover, const Contact *contact, vec3s at) {
    return depth_at(mover, contact, at) > TOUCH &&
           !body_set_has(&mover->engulfing, contact->body) &&
           !(is_attached_to(mover, contact->body) && reaches_axis(mover, contact, at));
}

bool crush_allows_carry(Mover *mover, vec3s to, bool turns) {
    const Motor *motor = mover->motor;
    BodyId carrier = motor->cache.carrier;
    /* Ground that sinks again leaves it where it is, and so comes out from under it. */
    if (mover->sunk_in && to.y < -TOUCH) return false;
    if (!carrier && !motor->attached_character) return false;
    bool swings = turns && !motor->derived.upright;
    probe_everything(mover, to);
    EACH_CONTACT(contact, mover->contacts) {
        if (!mover_moving_body(mover, contact)) {
            if (slack_at(contact, to) < -NUDGE_TOLERANCE) return false;
        } else if (!presses(mover, contact, to)) {
            continue;
        } else if (contact->body == carrier
                       ? space_may_wait(mover->space, carrier)
                       : !body_set_has(&mover->intruding, contact->body) || swings ||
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
static void remember_crusher(Mover *mover, const Body *mesh) {
    Motor *motor = mover->motor;
    if (remembers(motor, mesh->id) || is_surrounded_by(mover, mesh)) return;
    for (BodyId *slot = motor->crushers; slot < motor->crushers + MOTOR_MAX_CRUSHERS; slot++) {
        if (*slot && (touches(mover, *slot) || body_set_has(&mover->engulfing, *slot))) continue;
        *slot = mesh->id;
        return;
    }
}

void crush_note_bodies(Mover *mover, vec3s at) {
    probe_everything(mover, at);
    EACH_CONTACT(contact, mover->contacts) {
        const Body *body = mover_moving_body(mover, contact);
        if (!body || !presses(mover, contact, at)) continue;
        bool enters = intrudes(mover, contact, at) && !body_set_has(&mover->intruding, body->id) &&
                      !is_attached_to(mover, body->id);
        if (enters || crush_closes_in(mover, contact)) wait_blame(mover, mover->motor, body->id);
        if (body->mesh) remember_crusher(mover, body);
    }
}

bool crush_forces_into_carrier(Mover *mover, vec3s from, vec3s to) {
    if (!mover->query.also_ignored) return false;
    probe_everything(mover, to);
    vec3s push = glms_vec3_sub(to, from);
    EACH_CONTACT(contact, mover->contacts) {
        if (is_attached_to(mover, contact->body) && presses(mover, contact, to) &&
            glms_vec3_dot(push, contact->normal) < -RECEDING * glms_vec3_norm(push))
            return true;
    }
    return false;
}

void crush_ease_out(Mover *mover, double dt) {
    crush_survey(mover);
    vec3s at = glms_vec3_zero();
    mover->movers = MOVERS_SOLID;
    if (mover->engulfing.count || !make_room(mover, &at, 2 * mover->motor->derived.min_radius))
        return;
    /* The short way out of a lift that has risen to its head is down the shaft. */
    if (mover->sunk_in && at.y < -TOUCH) return;
    float length = glms_vec3_norm(at), longest = PARTING_SPEED * (float)dt;
    if (length > longest) at = glms_vec3_scale(at, longest / length);
    mover->movers = MOVERS_YIELDING;
    if (length > 0 && has_room(mover, at, NUDGE_TOLERANCE)) mover_advance(mover, at);
}
