#include "motor/platforms/ride.h"

#include "math/exact.h"
#include "motor/ground/clearing.h"
#include "motor/ground/place.h"
#include "motor/move/depenetrate.h"
#include "motor/move/reshape.h"
#include "motor/platforms/crush.h"
#include "motor/platforms/spin.h"
#include "motor/platforms/wait.h"

/* Enough for MOTOR_MAX_SPEED, at the default radius and tick rate. */
#define MAX_PIECES 16384

/* A body may push a character by this many times its own move, as a wedge does, and no more. */
#define PUSH_RATIO 4

/* The cosine of the furthest from straight down that a push is `pushed_down`: 60 degrees. */
#define MOSTLY_DOWN 0.5f

static double yaw_of_spin(Spin spin, vec3s up) {
    return yaw_wrap(-2 * atan2_degrees(point_dot(spin.axis, point_from_vec3(up)), spin.w));
}

double ride_turn(const Ride *ride, vec3s up) {
    return yaw_of_spin(spin_between(ride->from.rotation, ride->to.rotation), up);
}

static bool spins_about(Spin spin, vec3s up) {
    vec3s axis = vec3_from_point(spin.axis);
    return glms_vec3_norm2(glms_vec3_cross(axis, up)) <= 1e-12f * glms_vec3_norm2(axis);
}

float radians_between(versors a, versors b) {
    if (glms_quat_dot(a, b) < 0) b = (versors){{-b.x, -b.y, -b.z, -b.w}};
    /* An angle is from 2 to 2.23 times the distance between its quaternions. */
    return 2.3f * glms_quat_norm(glms_quat_sub(a, b));
}

/* The floor that a carried character is on, if that is plain from the planes in hand. */
static const Contact *plain_floor(const MoveContext *context, vec3s at) {
    const Contact *floor = NULL;
    EACH_CONTACT(contact, context->contacts) {
        if (!contact->floor || contact->body != context->motor->ground.body) return NULL;
        if (contact->on_face && separation_at(contact, at) < 10 * TOUCH) floor = contact;
    }
    return floor;
}

/* Notes what has kept a character from where it was being carried to. */
static void note_push(MoveContext *context, vec3s asked, vec3s at) {
    MotorCache *cache = &context->motor->cache;
    vec3s push = to_world(context, glms_vec3_sub(at, asked));
    cache->pushed = true;
    cache->pushed_down |=
        -glms_vec3_dot(push, context->motor->axes.up) > MOSTLY_DOWN * glms_vec3_norm(push);
    EACH_CONTACT(contact, context->contacts) {
        if (separation_at(contact, at) < NUDGE_TOLERANCE && crush_closes_in(context, contact))
            wait_note_pusher(context->space, context->motor, contact->body);
    }
}

/* For a character that is being carried to `asked`: frees `at` by a push of up to `limit`. False,
 * with it unchanged, if there is no such place. */
static bool push_clear(MoveContext *context, vec3s asked, vec3s *at, float limit) {
    vec3s found = *at;
    if (context->engulfing.count || !depenetrate_or_drop_skin(context, &found, limit)) return false;
    if (!vec3_equal(found, asked)) {
        note_push(context, asked, found);
        if (crush_forces_into_carrier(context, asked, found)) return false;
    }
    *at = found;
    return true;
}

static void face(MoveContext *context, double yaw) {
    if (yaw == context->motor->yaw) return;
    motor_face(context->motor, yaw);
    context_reorient(context);
}

/* One piece of a ride. What cannot be carried is left behind, and what has no room there either is
 * crushed. */
static void ride_piece(MoveContext *context, vec3s shift, double turn, float limit) {
    Motor *motor = context->motor;
    double yaw = motor->yaw;
    context->moving_bodies = MOVING_BODIES_SOLID;
    face(context, yaw + turn);
    vec3s asked = to_local(context, shift), at = asked;
    motor->crushed = false;
    if (motor->params.use_collision && !push_clear(context, asked, &at, limit)) {
        face(context, yaw);
        at = glms_vec3_zero();
        motor->crushed = !push_clear(context, asked, &at, limit);
    }
    if (motor->crushed) {
        motor->tight = true;
        context->skin = TIGHT_SKIN;
        face(context, yaw + turn);
        at = asked;
        if (!crush_allows_carry(context, asked, turn != 0))
            face(context, yaw), at = glms_vec3_zero();
        crush_note_bodies(context, at);
    }
    bool undisturbed = motor->params.use_collision && !motor->crushed && vec3_equal(at, asked);
    const Contact *floor = undisturbed && motor_grounded(motor) ? plain_floor(context, at) : NULL;
    if (floor) {
        set_ground(context, floor, at);
        motor->touching_wall = false;
    } else {
        motor->ground.point = point_add(motor->ground.point, shift);
    }
    context_advance(context, at);
    motor->cache.stood = floor;
}

static bool meets_only_ground(MoveContext *context, vec3s shift, float reach) {
    const Motor *motor = context->motor;
    float range = motor->derived.extent + glms_vec3_norm(shift) + SKIN + reach;
    if (space_has_only(context->space, motor->ground.body, &motor->position, range)) return true;
    BodyId also_ignored = context->query.also_ignored;
    context->query.also_ignored = motor->ground.body;
    context->query.rewind = 0;
    bool alone =
        collect_planes(context, to_local(context, shift), reach) && !context->contacts.count;
    context->query.also_ignored = also_ignored;
    return alone;
}

bool ride_rigidly(MoveContext *context, const Ride *ride, const Body *carrier) {
    Motor *motor = context->motor;
    Spin spin = spin_between(ride->from.rotation, ride->to.rotation);
    double turn = yaw_of_spin(spin, motor->axes.up);
    float sweep = motor->derived.extent * (float)(fabs(turn) * RADIANS_PER_DEGREE);
    if (motor->cache.was_penetrated || motor->attached_body || !motor->params.use_collision ||
        !motor_meets(motor, carrier) || !spins_about(spin, motor->axes.up) ||
        glms_vec3_norm(ride->shift) + ride->others + sweep > max_substep(context) ||
        !meets_only_ground(context, ride->shift, sweep + max_substep(context) + 2 * CONTACT_MARGIN))
        return false;
    vec3s to_ground = point_offset(motor->position, motor->ground.point);
    if (turn != 0) {
        to_ground = spun(&spin, to_ground);
        motor->ground.normal = glms_vec3_normalize(spun(&spin, motor->ground.normal));
        if (motor->touching_wall)
            motor->wall_normal = glms_vec3_normalize(spun(&spin, motor->wall_normal));
        motor_face(motor, motor->yaw + turn);
    }
    motor->position = point_add(motor->position, ride->shift);
    motor->ground.point = point_add(motor->position, to_ground);
    motor->carried_turn += (float)turn;
    motor->cache.shoves = 1;
    motor->cache.resting = false;
    motor->cache.rides_alone = true;
    motor->cache.stood = motor->ground.support == SUPPORT_FLOOR && context->erect &&
                         !motor->touching_wall &&
                         within(to_ground, support_point(context).at, TOUCH);
    return true;
}

void ride_in_pieces(MoveContext *context, const Ride *ride) {
    Motor *motor = context->motor;
    double turn = ride_turn(ride, motor->axes.up);
    float swing = radians_between(ride->from.rotation, ride->to.rotation);
    float travel = glms_vec3_norm(ride->shift) + ride->others + motor->derived.extent * swing;
    float needed = motor->params.use_collision ? ceilf(travel / max_substep(context)) : 1;
    int count = (int)glm_clamp(needed, 1, MAX_PIECES);
    float limit = PUSH_RATIO * travel / count + 4 * SKIN;
    double yaw = motor->yaw;
    vec3s done = glms_vec3_zero();
    context->query.rewind = ride->rewinds ? 1 : 0;
    for (int i = 1; i <= count; i++) {
        context_forget_crush(context);
        if (motor->crushed || motor->cache.was_penetrated) crush_find_bodies(context);
        float share = (float)i / count;
        vec3s so_far = i == count
                           ? ride->shift
                           : shift_between(ride->from, pose_blend(&ride->from, &ride->to, share),
                                           ride->anchor);
        context->query.rewind = ride->rewinds ? 1 - share : 0;
        ride_piece(context, glms_vec3_sub(so_far, done), turn / count, limit);
        done = so_far;
    }
    motor->cache.shoves = 1;
    if (swing > 0) motor->ground.support = SUPPORT_FLOOR;
    motor->carried_turn += turn == 0 ? 0 : (float)yaw_delta(yaw, motor->yaw);
}
