#include "motor/platforms/ride.h"

#include "math/exact.h"
#include "motor/ground/clearing.h"
#include "motor/ground/place.h"
#include "motor/move/reshape.h"
#include "motor/move/room.h"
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
static const Contact *plain_floor(const Mover *mover, vec3s at) {
    const Contact *floor = NULL;
    EACH_CONTACT(contact, mover->contacts) {
        if (!contact->floor || contact->body != mover->motor->ground.body) return NULL;
        if (contact->on_face && slack_at(contact, at) < 10 * TOUCH) floor = contact;
    }
    return floor;
}

/* Notes what has kept a character from where it was being carried to. */
static void note_push(Mover *mover, vec3s asked, vec3s at) {
    MotorCache *cache = &mover->motor->cache;
    vec3s push = mover_world(mover, glms_vec3_sub(at, asked));
    cache->pushed = true;
    cache->pushed_down |=
        -glms_vec3_dot(push, mover->motor->axes.up) > MOSTLY_DOWN * glms_vec3_norm(push);
    EACH_CONTACT(contact, mover->contacts) {
        if (slack_at(contact, at) < NUDGE_TOLERANCE && crush_closes_in(mover, contact))
            wait_note_pusher(mover->space, mover->motor, contact->body);
    }
}

/* For a character that is being carried to `asked`: frees `at` by a push of up to `limit`. False,
 * with it unchanged, if there is no such place. */
static bool push_clear(Mover *mover, vec3s asked, vec3s *at, float limit) {
    vec3s found = *at;
    if (mover->engulfing.count || !squeeze_in(mover, &found, limit)) return false;
    if (!vec3_equal(found, asked)) {
        note_push(mover, asked, found);
        if (crush_forces_into_carrier(mover, asked, found)) return false;
    }
    *at = found;
    return true;
}

static void face(Mover *mover, double yaw) {
    if (yaw == mover->motor->yaw) return;
    motor_face(mover->motor, yaw);
    mover_reorient(mover);
}

/* One piece of a ride. What cannot be carried is left behind, and what has no room there either is
 * crushed. */
static void ride_piece(Mover *mover, vec3s shift, double turn, float limit) {
    Motor *motor = mover->motor;
    double yaw = motor->yaw;
    mover->movers = MOVERS_SOLID;
    face(mover, yaw + turn);
    vec3s asked = mover_local(mover, shift), at = asked;
    motor->crushed = false;
    if (motor->params.use_collision && !push_clear(mover, asked, &at, limit)) {
        face(mover, yaw);
        at = glms_vec3_zero();
        motor->crushed = !push_clear(mover, asked, &at, limit);
    }
    if (motor->crushed) {
        motor->tight = true;
        mover->skin = TIGHT_SKIN;
        face(mover, yaw + turn);
        at = asked;
        if (!crush_allows_carry(mover, asked, turn != 0)) face(mover, yaw), at = glms_vec3_zero();
        crush_note_bodies(mover, at);
    }
    bool undisturbed = motor->params.use_collision && !motor->crushed && vec3_equal(at, asked);
    const Contact *floor = undisturbed && motor_grounded(motor) ? plain_floor(mover, at) : NULL;
    if (floor) {
        mover_stand(mover, floor, at);
        motor->touching_wall = false;
    } else {
        motor->ground.point = point_add(motor->ground.point, shift);
    }
    mover_advance(mover, at);
    motor->cache.stood = floor;
}

static bool meets_only_ground(Mover *mover, vec3s shift, float reach) {
    const Motor *motor = mover->motor;
    float range = motor->derived.extent + glms_vec3_norm(shift) + SKIN + reach;
    if (space_has_only(mover->space, motor->ground.body, &motor->position, range)) return true;
    BodyId also_ignored = mover->query.also_ignored;
    mover->query.also_ignored = motor->ground.body;
    mover->query.rewind = 0;
    bool alone = mover_probe(mover, mover_local(mover, shift), reach) && !mover->contacts.count;
    mover->query.also_ignored = also_ignored;
    return alone;
}

bool ride_rigidly(Mover *mover, const Ride *ride, const Body *carrier) {
    Motor *motor = mover->motor;
    Spin spin = spin_between(ride->from.rotation, ride->to.rotation);
    double turn = yaw_of_spin(spin, motor->axes.up);
    float sweep = motor->derived.extent * (float)(fabs(turn) * RADIANS_PER_DEGREE);
    if (motor->cache.was_penetrated || motor->attached_body || !motor->params.use_collision ||
        !motor_meets(motor, carrier) || !spins_about(spin, motor->axes.up) ||
        glms_vec3_norm(ride->shift) + ride->others + sweep > mover_max_stride(mover) ||
        !meets_only_ground(mover, ride->shift, sweep + mover_max_stride(mover) + 2 * REACH_MARGIN))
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
    motor->cache.stood = motor->ground.hold == HOLD_FLOOR && mover->erect &&
                         !motor->touching_wall && within(to_ground, mover_sole(mover).at, TOUCH);
    return true;
}

void ride_in_pieces(Mover *mover, const Ride *ride) {
    Motor *motor = mover->motor;
    double turn = ride_turn(ride, motor->axes.up);
    float swing = radians_between(ride->from.rotation, ride->to.rotation);
    float travel = glms_vec3_norm(ride->shift) + ride->others + motor->derived.extent * swing;
    float needed = motor->params.use_collision ? ceilf(travel / mover_max_stride(mover)) : 1;
    int count = (int)glm_clamp(needed, 1, MAX_PIECES);
    float limit = PUSH_RATIO * travel / count + 4 * SKIN;
    double yaw = motor->yaw;
    vec3s done = glms_vec3_zero();
    mover->query.rewind = ride->rewinds ? 1 : 0;
    for (int i = 1; i <= count; i++) {
        mover_forget_crush(mover);
        if (motor->crushed || motor->cache.was_penetrated) crush_survey(mover);
        float share = (float)i / count;
        vec3s so_far = i == count
                           ? ride->shift
                           : shift_between(ride->from, pose_blend(&ride->from, &ride->to, share),
                                           ride->anchor);
        mover->query.rewind = ride->rewinds ? 1 - share : 0;
        ride_piece(mover, glms_vec3_sub(so_far, done), turn / count, limit);
        done = so_far;
    }
    motor->cache.shoves = 1;
    if (swing > 0) motor->ground.hold = HOLD_FLOOR;
    motor->carried_turn += turn == 0 ? 0 : (float)yaw_delta(yaw, motor->yaw);
}
