#include "motor/carry.h"

#include "math/exact.h"
#include "motor/clearing.h"
#include "motor/reshape.h"
#include "motor/room.h"
#include "motor/velocity.h"
#include "motor/walk.h"

#define MAX_PIECES 1024

/* A body may push a character by this many times its own move, as a wedge does, and no more. */
#define PUSH_RATIO 4

/* A carrier's move, and what else moves near the character meanwhile. */
typedef struct Ride {
    Pose from, to;
    Point anchor; /* the point of the character that stays fixed on the carrier */
    vec3s shift;  /* of that point */
    float others; /* the furthest that another body's surface moves there */
    bool rewinds; /* whether bodies are met on their way, rather than where they end */
} Ride;

static bool same_rotation(versors a, versors b) {
    return a.x == b.x && a.y == b.y && a.z == b.z && a.w == b.w;
}

static bool motor_meets(const Motor *motor, const Body *body) {
    return body->id != motor->ignored_body && body->layer & motor->params.solid_layers;
}

static vec3s shift_between(Pose from, Pose to, Point at) {
    if (same_rotation(from.rotation, to.rotation)) return point_offset(from.position, to.position);
    return point_offset(at, pose_to_world(&to, pose_to_local(&from, at)));
}

/* A quaternion in doubles, so that the turns of many ticks add up to the whole without drift. */
typedef struct Spin {
    Point axis;
    double w;
} Spin;

static Spin spin_between(versors a, versors b) {
    if (same_rotation(a, b)) return (Spin){.w = 1};
    double ax = a.x, ay = a.y, az = a.z, aw = a.w;
    return (Spin){{b.x * aw - b.w * ax - b.y * az + b.z * ay,
                   b.y * aw - b.w * ay - b.z * ax + b.x * az,
                   b.z * aw - b.w * az - b.x * ay + b.y * ax},
                  b.w * aw + b.x * ax + b.y * ay + b.z * az};
}

static double yaw_of_spin(Spin spin, vec3s up) {
    return yaw_wrap(-2 * atan2_degrees(point_dot(spin.axis, point_from_vec3(up)), spin.w));
}

static bool spins_about(Spin spin, vec3s up) {
    vec3s axis = vec3_from_point(spin.axis);
    return glms_vec3_norm2(glms_vec3_cross(axis, up)) <= 1e-12f * glms_vec3_norm2(axis);
}

static float radians_between(versors a, versors b) {
    if (glms_quat_dot(a, b) < 0) b = (versors){{-b.x, -b.y, -b.z, -b.w}};
    /* Never less than the angle. */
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

/* One piece of a ride. Fixed bodies win: what cannot be pushed clear stays where it is, crushed. */
static void ride_piece(Mover *mover, vec3s shift, double turn, float limit) {
    Motor *motor = mover->motor;
    double yaw = motor->yaw;
    if (turn != 0) motor_face(motor, yaw + turn), mover_reorient(mover);
    vec3s asked = mover_local(mover, shift), at = asked;
    mover->movers = MOVERS_SOLID;
    motor->crushed = motor->params.use_collision && !squeeze_in(mover, &at, limit);
    mover->movers = MOVERS_ABSENT;
    if (motor->crushed && !make_room(mover, &at, limit)) {
        motor_face(motor, yaw), mover_reorient(mover);
        at = glms_vec3_zero();
        mover->movers = MOVERS_SOLID;
        motor->crushed = !squeeze_in(mover, &at, limit);
    }
    bool undisturbed = motor->params.use_collision && !motor->crushed && glms_vec3_eqv(at, asked);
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
    BodyId also_ignored = mover->query.also_ignored;
    mover->query.also_ignored = mover->motor->ground.body;
    mover->query.rewind = 0;
    bool alone = mover_probe(mover, mover_local(mover, shift), reach) && !mover->contacts.count;
    mover->query.also_ignored = also_ignored;
    return alone;
}

/* Ground that moves without tilting keeps its rider just as it was, so only other bodies need a
 * probe. False, with the motor unchanged, for any other ride. */
static bool ride_rigidly(Mover *mover, const Ride *ride, const Body *carrier) {
    Motor *motor = mover->motor;
    Spin spin = spin_between(ride->from.rotation, ride->to.rotation);
    double turn = yaw_of_spin(spin, motor->axes.up);
    bool was_crushed = motor->cache.shoves > 0; /* and so may be inside the carrier */
    float sweep = motor->derived.extent * (float)(fabs(turn) * RADIANS_PER_DEGREE);
    if (was_crushed || motor->attached_body || !motor->params.use_collision ||
        !motor_meets(motor, carrier) || !spins_about(spin, motor->axes.up) ||
        glms_vec3_norm(ride->shift) + ride->others + sweep > mover_max_stride(mover) ||
        !meets_only_ground(mover, ride->shift, REACH_MARGIN + sweep))
        return false;
    vec3s to_ground = point_offset(motor->position, motor->ground.point);
    if (turn != 0) {
        versors rotation = glms_quat_normalize(
            (versors){{(float)spin.axis.x, (float)spin.axis.y, (float)spin.axis.z, (float)spin.w}});
        to_ground = rotate(rotation, to_ground);
        motor->ground.normal = glms_vec3_normalize(rotate(rotation, motor->ground.normal));
        if (motor->touching_wall)
            motor->wall_normal = glms_vec3_normalize(rotate(rotation, motor->wall_normal));
        motor_face(motor, motor->yaw + turn);
    }
    motor->position = point_add(motor->position, ride->shift);
    motor->ground.point = point_add(motor->position, to_ground);
    motor->carried_turn += (float)turn;
    motor->cache.shoves = 1;
    motor->cache.resting = false;
    motor->cache.stood = motor->ground.hold == HOLD_FLOOR && mover->erect &&
                         !motor->touching_wall && within(to_ground, mover_sole(mover), TOUCH);
    return true;
}

static void take_ride(Mover *mover, const Ride *ride) {
    Motor *motor = mover->motor;
    vec3s whole = ride->shift;
    double turn = yaw_of_spin(spin_between(ride->from.rotation, ride->to.rotation), motor->axes.up);
    float swing = radians_between(ride->from.rotation, ride->to.rotation);
    float travel = glms_vec3_norm(whole) + ride->others + motor->derived.extent * swing;
    float needed = motor->params.use_collision ? ceilf(travel / mover_max_stride(mover)) : 1;
    int count = (int)glm_clamp(needed, 1, MAX_PIECES);
    float limit = PUSH_RATIO * travel / count + 4 * SKIN;
    double yaw = motor->yaw;
    vec3s done = glms_vec3_zero();
    for (int i = 1; i <= count; i++) {
        float share = (float)i / count;
        vec3s so_far = i == count
                           ? whole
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

typedef struct Survey {
    const Motor *motor;
    const Body *carrier;
    float reach;
    bool any;
    float others;
} Survey;

static void local_bounds(const Body *body, vec3s *low, vec3s *high) {
    *high = body->shape == BODY_SPHERE ? glms_vec3_fill(body->radius) : body->half_size;
    *low = glms_vec3_negate(*high);
    if (body->shape == BODY_MESH) mesh_bounds(body->mesh, low, high);
}

static void survey_body(const Body *body, void *context) {
    Survey *survey = context;
    const Motor *motor = survey->motor;
    if (body == survey->carrier || !motor_meets(motor, body)) return;
    float swing = radians_between(body->settled.rotation, body->pose.rotation);
    float travel = glms_vec3_norm(shift_between(body->settled, body->pose, motor->position));
    travel += (survey->reach + travel) * swing;
    vec3s low, high;
    local_bounds(body, &low, &high);
    vec3s feet = unrotate(body->pose.rotation, point_offset(body->pose.position, motor->position));
    vec3s nearest = glms_vec3_minv(glms_vec3_maxv(feet, low), high);
    if (glms_vec3_distance(feet, nearest) > survey->reach + travel) return;
    survey->any = true;
    survey->others = glm_max(survey->others, travel);
}

static bool is_mover(const Body *body) {
    return body->moving || !same_rotation(body->settled.rotation, body->pose.rotation) ||
           glms_vec3_norm2(point_offset(body->settled.position, body->pose.position)) > 0;
}

static const Body *find_carrier(const Mover *mover) {
    const Motor *motor = mover->motor;
    BodyId id = motor->attached_body;
    if (!id && !motor->attached_character && motor_grounded(motor)) id = motor->ground.body;
    const Body *body = id ? space_find(mover->crowd->space, id) : NULL;
    return body && is_mover(body) ? body : NULL;
}

/* A floor that has risen into a character in the air has caught it. */
static void catch_if_lifted(Mover *mover) {
    Motor *motor = mover->motor;
    mover->movers = MOVERS_SOLID;
    if (!mover_probe(mover, glms_vec3_zero(), 10 * TOUCH)) return;
    EACH_CONTACT(contact, mover->contacts) {
        vec3s closing = glms_vec3_sub(body_velocity_at(mover, contact->body), motor->velocity);
        if (!contact->floor || glms_vec3_dot(mover_local(mover, closing), contact->normal) <= 0)
            continue;
        mover_stand(mover, contact, glms_vec3_zero());
        carry_land(mover);
        return;
    }
}

/* In the air, what a character kept of a platform's motion goes on in step with that platform. */
static void drift_among_bodies(Mover *mover, Ride *ride, double dt) {
    Motor *motor = mover->motor;
    Point start = motor->position;
    take_ride(mover, ride);
    vec3s asked = ride->shift, made = point_offset(start, motor->position);
    vec3s push = glms_vec3_sub(made, asked);
    /* What was held back is left for its own move, which will meet the same thing and stop. */
    motor->drifted = glms_vec3_divs(glms_vec3_dot(push, asked) < 0 ? made : asked, (float)dt);
    if (glms_vec3_dot(push, mover->query.frame.y) > TOUCH) catch_if_lifted(mover);
}

void carry_with_bodies(Mover *mover, double dt) {
    Motor *motor = mover->motor;
    const Body *carrier = find_carrier(mover);
    bool drifts = !carrier && !motor_grounded(motor);
    /* A sphere that rolls on a tilting deck keeps its centre, not its lowest point, in place. */
    float lift = motor->attached_body ? 0 : motor->derived.min_radius;
    Ride ride = {.from.rotation = ROTATION_NONE,
                 .to.rotation = ROTATION_NONE,
                 .anchor = point_add(motor->position, glms_vec3_scale(motor->axes.up, lift)),
                 .rewinds = true};
    if (carrier) ride.from = carrier->settled, ride.to = carrier->pose;
    if (drifts) ride.to.position = point_from_vec3(glms_vec3_scale(motor->drift, (float)dt));
    ride.shift = shift_between(ride.from, ride.to, ride.anchor);
    Survey survey = {motor, carrier,
                     .reach = motor->derived.extent + glms_vec3_norm(ride.shift) + 4 * SKIN};
    if (motor->params.use_collision)
        space_visit_movers(mover->crowd->space, motor->position, survey.reach, survey_body,
                           &survey);
    if (!carrier && !survey.any) return;
    ride.others = survey.others;
    if (drifts) {
        drift_among_bodies(mover, &ride, dt);
        return;
    }
    if (!carrier || !ride_rigidly(mover, &ride, carrier)) take_ride(mover, &ride);
    motor->carried_velocity = velocity_limited(glms_vec3_divs(ride.shift, (float)dt));
}

static Pose pose_of(const Motor *motor) {
    return (Pose){motor->position, yaw_rotation(motor->frame, motor->yaw, 0)};
}

void carry_with_mount(Mover *mover, const Motor *mount, double dt) {
    Motor *motor = mover->motor;
    Ride ride = {motor->mount, pose_of(mount), .anchor = motor->position};
    motor->mount = ride.to;
    if (mount->placed) {
        double turn =
            yaw_of_spin(spin_between(ride.from.rotation, ride.to.rotation), motor->axes.up);
        motor->position = pose_to_world(&ride.to, pose_to_local(&ride.from, motor->position));
        motor_face(motor, motor->yaw + turn);
        motor->placed = true;
        return;
    }
    ride.shift = shift_between(ride.from, ride.to, ride.anchor);
    take_ride(mover, &ride);
    motor->carried_velocity = velocity_limited(glms_vec3_divs(ride.shift, (float)dt));
}

vec3s body_velocity_at(const Mover *mover, BodyId id) {
    const Motor *motor = mover->motor;
    const Space *space = mover->crowd->space;
    const Body *body = id && space_has_movers(space) ? space_find(space, id) : NULL;
    if (!body || motor->derived.dt == 0) return glms_vec3_zero();
    vec3s shift = glms_vec3_negate(shift_between(body->pose, body->settled, motor->position));
    return velocity_limited(glms_vec3_divs(shift, (float)motor->derived.dt));
}

void carry_land(Mover *mover) {
    Motor *motor = mover->motor;
    const Body *body = space_find(mover->crowd->space, motor->ground.body);
    vec3s ground = body_velocity_at(mover, motor->ground.body);
    if (body) ground = glms_vec3_add(ground, conveyor_velocity(body));
    vec3s velocity = glms_vec3_add(motor->velocity, motor->carried_velocity),
          up = mover->query.frame.y;
    velocity = velocity_limited(glms_vec3_sub(velocity, ground));
    motor->landing_speed = glm_max(-glms_vec3_dot(velocity, up), 0);
    motor->velocity = velocity_along(vec3_flatten(velocity, up), motor->ground.normal, up);
    motor->drift = motor->drifted = motor->carried_velocity = glms_vec3_zero();
}

void carry_release(Motor *motor) {
    if (motor_grounded(motor) || motor->attached_body || motor->attached_character) return;
    motor->velocity = velocity_limited(glms_vec3_add(motor->velocity, motor->carried_velocity));
    motor->drift = velocity_limited(glms_vec3_add(motor->drift, motor->carried_velocity));
    motor->carried_velocity = glms_vec3_zero();
}

GaitStatus motor_attach(Crowd *crowd, Motor *motor, BodyId body, CharacterId character,
                        bool clings) {
    const Motor *mount = character ? crowd_find(crowd, character) : NULL;
    if (body && character) return GAIT_BAD_VALUE;
    if ((character && !mount) || (body && !space_find(crowd->space, body))) return GAIT_STALE;
    size_t links = 0;
    for (const Motor *above = mount; above; above = crowd_find(crowd, above->attached_character))
        if (above == motor || links++ > crowd->motors.count) return GAIT_BAD_VALUE;
    bool was_attached = motor->attached_body || motor->attached_character;
    /* It may be inside the body that it was passing through, as if it had been put there. */
    motor->placed |=
        motor->attached_body && !motor->clings && (motor->attached_body != body || clings);
    motor->clings = body && clings;
    motor->attached_body = body;
    motor->attached_character = character;
    motor->mount = mount ? pose_of(mount) : (Pose){.rotation = ROTATION_NONE};
    motor->cache.resting = false;
    if (body || character) {
        motor->velocity = velocity_limited(glms_vec3_sub(motor->velocity, motor->drift));
        motor->drift = glms_vec3_zero();
    } else if (was_attached) {
        carry_release(motor);
    }
    return GAIT_OK;
}
