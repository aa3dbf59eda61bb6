#include "motor/platforms/ride.h"

#include "math/exact.h"
#include "motor/depenetration/penetration.h"
#include "motor/move/contacts.h"
#include "motor/move/depenetrate.h"
#include "motor/move/ground.h"
#include "motor/move/setters.h"
#include "motor/platforms/crush.h"
#include "motor/platforms/displacement.h"
#include "motor/platforms/drop_through.h"
#include "motor/platforms/wait.h"
#include "motor/state/velocity.h"

/* Enough for MOTOR_MAX_SPEED, at the default radius and tick rate. */
#define MAX_RIDE_SUBSTEPS 16384

/* A body may push a character by this many times its own move, as a wedge of 14 degrees does. A
 * sharper wedge would shoot it out, and crushes it instead. */
#define MAX_WEDGE_RATIO 4

/* The cosine of the furthest from straight down that a push is `pushed_down`: 60 degrees. */
#define MOSTLY_DOWN 0.5f

/* The sine, squared, of the angle within which an axis is the up axis but for rounding. */
#define SAME_AXIS 1e-12f

/* One part of a ride. */
typedef struct RideSubstep {
    DeltaRotation rotation; /* of the carrier */
    vec3s displacement;     /* in the world */
    double turn;            /* degrees of yaw */
    float fraction;         /* of the ride */
    float max_push;
} RideSubstep;

double ride_turn(const Ride *ride, vec3s up) {
    DeltaRotation delta = delta_rotation(ride->from.rotation, ride->to.rotation);
    return yaw_wrap(-2 * atan2_degrees(point_dot(delta.axis, point_from_vec3(up)), delta.w));
}

static bool tilts(const Ride *ride, vec3s up) {
    vec3s axis = vec3_from_point(delta_rotation(ride->from.rotation, ride->to.rotation).axis);
    return glms_vec3_norm2(glms_vec3_cross(axis, up)) > SAME_AXIS * glms_vec3_norm2(axis);
}

static void set_yaw(MoveContext *context, double yaw) {
    if (yaw == context->motor->yaw) return;
    motor_face(context->motor, yaw);
    context_reorient(context);
}

/* Whether no body but its ground is near the character at the end of a substep. */
static bool is_alone_on_ground(MoveContext *context, const RideSubstep *substep) {
    const Motor *motor = context->motor;
    float range =
        motor->derived.extent + glms_vec3_norm(substep->displacement) + SKIN + CONTACT_MARGIN;
    if (!motor->cache.no_shortcuts &&
        space_has_only(context->space, motor->ground.body, &motor->position, range))
        return true;
    BodyId also_ignored = context->query.also_ignored;
    context->query.also_ignored = motor->ground.body;
    bool alone =
        collect_planes(context, to_local(context, substep->displacement), CONTACT_MARGIN) &&
        !context->contacts.count;
    context->query.also_ignored = also_ignored;
    return alone;
}

/* Moves the character and its contacts, which are all with the carrier, as one with it. */
static void move_with_contacts(MoveContext *context, const RideSubstep *substep) {
    Motor *motor = context->motor;
    vec3s to_ground = point_offset(motor->position, motor->ground.point);
    if (substep->turn != 0) {
        const DeltaRotation *rotation = &substep->rotation;
        to_ground = delta_rotate(rotation, to_ground);
        motor->ground.normal = glms_vec3_normalize(delta_rotate(rotation, motor->ground.normal));
        if (motor->touching_wall)
            motor->wall_normal = glms_vec3_normalize(delta_rotate(rotation, motor->wall_normal));
    }
    motor->position = point_add(motor->position, substep->displacement);
    context->query.frame.origin = motor->position;
    motor->ground.point = point_add(motor->position, to_ground);
    motor->cache.resting = false;
    motor->cache.rides_alone = true;
}

/* The face that a carried character stands on, or NULL if `contacts` has more than its floor. */
static const Contact *only_floor(const MoveContext *context, vec3s at) {
    const Contact *floor = NULL;
    EACH_CONTACT(contact, context->contacts) {
        if (!contact->floor || contact->body != context->motor->ground.body) return NULL;
        if (contact->on_face && separation_at(contact, at) < SUPPORT_RANGE) floor = contact;
    }
    return floor;
}

/* Notes what has kept a character from the target that it was being carried to. */
static void note_push(MoveContext *context, vec3s target, vec3s at, float fraction) {
    MotorCache *cache = &context->motor->cache;
    vec3s push = to_world(context, glms_vec3_sub(at, target));
    cache->pushed = true;
    cache->pushed_down |=
        -glms_vec3_dot(push, context->motor->axes.up) > MOSTLY_DOWN * glms_vec3_norm(push);
    EACH_CONTACT(contact, context->contacts) {
        if (separation_at(contact, at) >= NUDGE_TOLERANCE ||
            !crush_is_approaching(context, contact))
            continue;
        wait_note_pusher(context->space, context->motor, contact->body);
        wait_if_light(context, contact, glms_vec3_divs(glms_vec3_sub(at, target), fraction));
    }
}

/* For a character that is being carried to `target`: moves `at` to a free place within the
 * substep's `max_push`.
 * False, with it unchanged, if there is none. */
static bool push_out(MoveContext *context, vec3s target, vec3s *at, const RideSubstep *substep) {
    vec3s found = *at;
    if (context->passable.count) return false;
    /* A push for the skin alone would have no body to blame, if it ended in another character. */
    bool has_room = context->motor->tight && is_free(context, found, NUDGE_TOLERANCE);
    if (!has_room && !depenetrate_or_drop_skin(context, &found, substep->max_push)) return false;
    if (!vec3_equal(found, target)) {
        note_push(context, target, found, substep->fraction);
        if (crush_is_pushed_into_carrier(context, target, found)) return false;
    }
    *at = found;
    return true;
}

/* Whether a character that has no room finds some by going through one-way bodies. */
static bool push_out_through_one_way(MoveContext *context, vec3s target, vec3s *at,
                                     const RideSubstep *substep) {
    if (!context->one_way.present) return false;
    context->one_way.ignored = true;
    bool found = push_out(context, target, at, substep);
    context->one_way.ignored = false;
    return found;
}

/* A floor that tilts away from a character that walks up it must not seem to have been jumped from.
 */
static void update_floor(MoveContext *context, const Contact *floor, vec3s at) {
    Motor *motor = context->motor;
    bool was_taking_off = velocity_takes_off(motor);
    set_ground(context, floor, at);
    if (!was_taking_off && velocity_takes_off(motor))
        motor->velocity =
            velocity_along(motor->velocity, motor->ground.normal, context->query.frame.y);
}

/* A character that has no room where it is carried to is left behind, facing `old_yaw`. One that
 * has no room there either is crushed. */
static void move_with_collision(MoveContext *context, const RideSubstep *substep, double old_yaw) {
    Motor *motor = context->motor;
    vec3s target = to_local(context, substep->displacement), at = target;
    motor->crushed = false;
    if (motor->params.use_collision && !push_out(context, target, &at, substep)) {
        set_yaw(context, old_yaw);
        at = glms_vec3_zero();
        motor->crushed = !push_out(context, target, &at, substep);
    }
    if (motor->crushed && push_out_through_one_way(context, target, &at, substep)) {
        motor->crushed = false;
        context_advance(context, at);
        fall_through(context);
        return;
    }
    if (motor->crushed) {
        motor->tight = true;
        context->skin = TIGHT_SKIN;
        set_yaw(context, old_yaw + substep->turn);
        at = target;
        if (!crush_allows_carry(context, target, substep->turn != 0))
            set_yaw(context, old_yaw), at = glms_vec3_zero();
        crush_note_bodies(context, at);
    }
    bool arrived = motor->params.use_collision && !motor->crushed && vec3_equal(at, target);
    const Contact *floor = arrived && motor_grounded(motor) ? only_floor(context, at) : NULL;
    if (floor) {
        update_floor(context, floor, at);
        motor->touching_wall = false;
    } else {
        motor->ground.point = point_add(motor->ground.point, substep->displacement);
    }
    context_advance(context, at);
}

/* A floor that moves without tilting cannot collide with its rider, which keeps its place on it.
 * While that is so, `rigid`, there is nothing to resolve unless another body is near. Gives whether
 * it is still so. */
static bool take_substep(MoveContext *context, const RideSubstep *substep, bool rigid) {
    double old_yaw = context->motor->yaw;
    context->moving_bodies = MOVING_BODIES_SOLID;
    set_yaw(context, old_yaw + substep->turn);
    rigid = rigid && is_alone_on_ground(context, substep);
    if (rigid)
        move_with_contacts(context, substep);
    else
        move_with_collision(context, substep, old_yaw);
    return rigid;
}

void ride_move(MoveContext *context, const Ride *ride) {
    Motor *motor = context->motor;
    double turn = ride_turn(ride, motor->axes.up), start_yaw = motor->yaw;
    float angle = angle_bound(ride->from.rotation, ride->to.rotation);
    float travel =
        glms_vec3_norm(ride->displacement) + ride->other_travel + motor->derived.extent * angle;
    float needed = motor->params.use_collision ? ceilf(travel / max_substep(context)) : 1;
    int count = (int)glm_clamp(needed, 1, MAX_RIDE_SUBSTEPS);
    bool rigid =
        ride->on_solid_floor && !motor->cache.was_penetrated && !tilts(ride, motor->axes.up);
    RideSubstep substep = {.turn = turn / count,
                           .fraction = 1.0f / (float)count,
                           .max_push = MAX_WEDGE_RATIO * travel / count + RIDE_MARGIN};
    Pose before = ride->from;
    vec3s done = glms_vec3_zero();
    context->query.rewind = ride->sweeps_bodies ? 1 : 0;
    for (int i = 1; i <= count; i++) {
        context_forget_crush(context);
        if (motor->crushed || motor->cache.was_penetrated) penetration_classify(context);
        float fraction = (float)i / count;
        Pose after = i == count ? ride->to : pose_blend(&ride->from, &ride->to, fraction);
        vec3s so_far =
            i == count ? ride->displacement : displacement_at(ride->from, after, ride->anchor);
        substep.rotation = delta_rotation(before.rotation, after.rotation);
        substep.displacement = glms_vec3_sub(so_far, done);
        context->query.rewind = ride->sweeps_bodies ? 1 - fraction : 0;
        context->one_way.bodies_step = ride->sweeps_bodies ? 1.0f / count : 0;
        rigid = take_substep(context, &substep, rigid);
        context->one_way.bodies_step = 0;
        before = after, done = so_far;
    }
    motor->cache.body_pushes = 1;
    /* An edge or a wedge that has turned may no longer hold, so it is to be found again. */
    if (angle > 0 && !rigid) motor->ground.support = SUPPORT_FLOOR;
    motor->carried_turn += turn == 0 ? 0 : (float)yaw_delta(start_yaw, motor->yaw);
}
