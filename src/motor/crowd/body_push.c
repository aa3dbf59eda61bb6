#include "motor/crowd/body_push.h"

#include "motor/crowd/workers.h"
#include "motor/move/character_planes.h"
#include "motor/move/depenetrate.h"
#include "motor/move/one_way.h"
#include "motor/move/setters.h"
#include "motor/platforms/drop_through.h"
#include "motor/platforms/wait.h"

/* A character that is pushed to and fro this often in one tick has no room. */
#define MAX_BODY_PUSHES 24

/* Those that were put on top of each other part by themselves, as on fixed ground. */
static bool overlapped_already(const Tick *tick, const Motor *a, const Motor *b) {
    return a->placed || b->placed ||
           (a->cache.rides_alone && b->cache.rides_alone && a->cache.carrier == b->cache.carrier &&
            tick_includes(tick, b));
}

/* The character of lowest id above `after` that this one has been pushed into, or NULL. */
static Motor *next_overlapped(const Tick *tick, Motor *motor, CharacterId after) {
    MoveContext *context = crowd_begin_alone(tick->crowd, motor, 0);
    if (!context) return NULL;
    character_planes_around(context, glms_vec3_zero(), 0);
    for (size_t i = 0; i < context->separating.count; i++) {
        CharacterId id = context->separating.items[i].character;
        Motor *other = id > after ? crowd_find(tick->crowd, id) : NULL;
        if (other && !overlapped_already(tick, motor, other)) return other;
    }
    return NULL;
}

/* NULL if it is not to be changed, or memory runs out. */
static MoveContext *begin_push(const Tick *tick, Motor *motor) {
    MoveContext *context =
        tick_includes(tick, motor) ? crowd_begin_alone(tick->crowd, motor, 0) : NULL;
    if (context) wait_save_motor(context);
    return context;
}

static bool push_out_of(const Tick *tick, Motor *motor, const Motor *other) {
    MoveContext *context =
        motor->cache.body_pushes < MAX_BODY_PUSHES ? begin_push(tick, motor) : NULL;
    if (!context) return false;
    context->only_character = other->id;
    vec3s at = glms_vec3_zero();
    if (!depenetrate(context, &at, 2 * motor->derived.min_radius)) return false;
    context_advance(context, at);
    grid_note_change(motor);
    motor->cache.body_pushes++;
    if (tick_includes(tick, other))
        wait_note_pusher(tick->crowd->space, motor, other->cache.pusher);
    return true;
}

/* For one of a pair that has no room above one-way bodies, even if it does not stand on them. */
static bool push_through_one_way(const Tick *tick, Motor *motor, const Motor *other) {
    if (!space_has_one_way_bodies(tick->crowd->space)) return false;
    MoveContext *context = begin_push(tick, motor);
    if (!context) return false;
    context->one_way.ignored = true;
    bool moved = push_out_of(tick, motor, other);
    context->one_way.ignored = false;
    if (moved) fall_through(context);
    grid_note_change(motor);
    return moved;
}

/* In the air, a character drifts along with nearby bodies before it moves. Where that takes it into
 * another, it is taken back and left for its own move, which stops at characters. A body that has
 * followed into its place has in effect pushed it. */
static bool take_back_drift(const Tick *tick, Motor *motor) {
    vec3s back = glms_vec3_scale(motor->drifted, -(float)tick->dt);
    /* Any further, and the way back could pass through a surface. */
    bool near = !vec3_is_zero(back) && glms_vec3_norm(back) < motor->derived.min_radius;
    MoveContext *context = near ? begin_push(tick, motor) : NULL;
    if (!context) return false;
    back = to_local(context, back);
    if (!is_free(context, back, NUDGE_TOLERANCE)) {
        EACH_CONTACT(contact, context->contacts) {
            if (separation_at(contact, back) < -NUDGE_TOLERANCE)
                wait_note_pusher(context->space, motor, contact->body);
        }
        return false;
    }
    context_advance(context, back);
    grid_note_change(motor);
    motor->drifted = glms_vec3_zero();
    return true;
}

/* A one-way body never waits, so it leaves behind a rider that it has no room to carry. */
static bool take_back_carry(const Tick *tick, Motor *motor) {
    const Body *carrier = space_find(tick->crowd->space, motor->cache.carrier);
    vec3s back = glms_vec3_scale(motor->carried_velocity, -(float)tick->dt);
    bool near = !vec3_is_zero(back) && glms_vec3_norm(back) < motor->derived.min_radius;
    MoveContext *context = carrier && carrier->one_way && near ? begin_push(tick, motor) : NULL;
    if (!context) return false;
    double carried_yaw = motor->yaw;
    motor_face(motor, carried_yaw - motor->carried_turn);
    context_reorient(context);
    back = to_local(context, back);
    context->one_way.ignored = true;
    /* A wall may have turned the carry aside. */
    bool has_room = depenetrate(context, &back, 2 * glms_vec3_norm(back) + SKIN);
    context->one_way.ignored = false;
    if (!has_room) {
        motor_face(motor, carried_yaw);
        return false;
    }
    context_advance(context, back);
    grid_note_change(motor);
    motor->carried_velocity = glms_vec3_zero();
    motor->carried_turn = 0;
    return true;
}

/* Gives the one that has moved, or NULL. */
static Motor *separate_pair(const Tick *tick, Motor *motor, Motor *other) {
    if (push_out_of(tick, other, motor)) return other;
    if (push_out_of(tick, motor, other) || take_back_drift(tick, motor) ||
        push_through_one_way(tick, motor, other))
        return motor;
    if (take_back_drift(tick, other) || push_through_one_way(tick, other, motor) ||
        take_back_carry(tick, other))
        return other;
    return take_back_carry(tick, motor) ? motor : NULL;
}

/* For one of a pair that cannot be parted. Its carrier is to blame where nothing has pushed, unless
 * it is only taking along two that were crushed together before. */
static void crush(const Tick *tick, Motor *motor, const Motor *other) {
    MoveContext *context = begin_push(tick, motor);
    if (!context) return;
    bool both = tick_includes(tick, other);
    BodyId pusher = motor->cache.pusher, other_pusher = both ? other->cache.pusher : 0;
    motor->crushed = true;
    wait_request(context, motor, pusher);
    wait_request(context, motor, other_pusher);
    bool taken_along = both && motor->cache.was_penetrated &&
                       motor->cache.carrier == other->cache.carrier && !motor->cache.pushed &&
                       !other->cache.pushed;
    if (pusher || other_pusher || taken_along) return;
    wait_request(context, motor, motor->cache.carrier);
    if (both) wait_request(context, motor, other->cache.carrier);
}

static bool push_overlapped(const Tick *tick, Motor *motor) {
    for (Motor *other = next_overlapped(tick, motor, 0); other;
         other = next_overlapped(tick, motor, other->id)) {
        Motor *moved = separate_pair(tick, motor, other);
        if (moved && !array_push(&tick->crowd->scratch->pushed, moved)) return false;
        if (!moved) crush(tick, motor, other), crush(tick, other, motor);
    }
    return true;
}

bool propagate_body_pushes(const Tick *tick) {
    CrowdScratch *scratch = tick->crowd->scratch;
    scratch->pushed.count = 0;
    for (size_t i = 0; i < tick->count; i++) {
        Motor *motor = tick->motors[i];
        if (motor->cache.body_pushes && motor_collides_with_characters(motor) &&
            !array_push(&scratch->pushed, motor))
            return false;
    }
    for (size_t i = 0; i < scratch->pushed.count; i++)
        if (!push_overlapped(tick, scratch->pushed.items[i])) return false;
    return true;
}
