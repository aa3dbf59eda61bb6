#include "motor/platforms/carry.h"

#include "motor/move/contacts.h"
#include "motor/move/reshape.h"
#include "motor/platforms/ride.h"
#include "motor/platforms/spin.h"
#include "motor/platforms/wait.h"
#include "motor/state/velocity.h"

/* The moving bodies, other than its carrier, that may reach a motor on this tick. */
typedef struct Traffic {
    const Motor *motor;
    const Body *carrier;
    float reach;
    bool any;
    float others;
} Traffic;

static void note_traffic(const Body *body, void *context) {
    Traffic *traffic = context;
    const Motor *motor = traffic->motor;
    if (body == traffic->carrier || !motor_meets(motor, body)) return;
    float swing = radians_between(body->settled.rotation, body->pose.rotation);
    float travel = glms_vec3_norm(shift_between(body->settled, body->pose, motor->position));
    travel += (traffic->reach + travel) * swing;
    if (body_bounds_distance(body, &body->pose, motor->position) > traffic->reach + travel) return;
    traffic->any = true;
    traffic->others = glm_max(traffic->others, travel);
}

/* Whether any moving body but the carrier may reach a motor on its ride. Sets the ride's `others`.
 */
static bool meets_traffic(const MoveContext *context, Ride *ride, const Body *carrier) {
    const Motor *motor = context->motor;
    Traffic traffic = {motor, carrier,
                       .reach = motor->derived.extent + glms_vec3_norm(ride->shift) + 4 * SKIN};
    if (motor->params.use_collision)
        space_visit_moving_bodies(context->space, motor->position, traffic.reach, note_traffic,
                                  &traffic);
    ride->others = traffic.others;
    return traffic.any;
}

static bool is_moving(const Body *body) {
    return body->moving || !rotations_equal(body->settled.rotation, body->pose.rotation) ||
           glms_vec3_norm2(point_offset(body->settled.position, body->pose.position)) > 0;
}

static const Body *find_carrier(const MoveContext *context) {
    const Motor *motor = context->motor;
    BodyId id = motor->attached_body;
    if (!id && motor_grounded(motor)) id = motor->ground.body;
    const Body *body = id ? space_find(context->space, id) : NULL;
    return body && is_moving(body) ? body : NULL;
}

/* A floor that has risen into a character in the air has caught it. */
static void catch_if_lifted(MoveContext *context) {
    Motor *motor = context->motor;
    context->moving_bodies = MOVING_BODIES_SOLID;
    if (!collect_planes(context, glms_vec3_zero(), 10 * TOUCH)) return;
    EACH_CONTACT(contact, context->contacts) {
        vec3s closing = glms_vec3_sub(body_velocity_at(context, contact->body), motor->velocity);
        if (!contact->floor || glms_vec3_dot(to_local(context, closing), contact->normal) <= 0)
            continue;
        set_ground(context, contact, glms_vec3_zero());
        carry_land(context);
        return;
    }
}

/* In the air, what a character kept of a platform's motion goes on in step with that platform. */
static void drift_among_bodies(MoveContext *context, Ride *ride, double dt) {
    Motor *motor = context->motor;
    Point start = motor->position;
    ride_in_pieces(context, ride);
    vec3s asked = ride->shift, made = point_offset(start, motor->position);
    vec3s push = glms_vec3_sub(made, asked);
    /* What was held back is left for its own move, which will meet the same thing and stop. */
    motor->drifted = glms_vec3_divs(glms_vec3_dot(push, asked) < 0 ? made : asked, (float)dt);
    if (glms_vec3_dot(push, context->query.frame.y) > TOUCH) catch_if_lifted(context);
}

void carry_with_bodies(MoveContext *context, double dt) {
    Motor *motor = context->motor;
    const Body *carrier = find_carrier(context);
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
    if (!meets_traffic(context, &ride, carrier) && !carrier) return;
    wait_back_up(context);
    motor->cache.carrier = carrier ? carrier->id : 0;
    if (drifts) {
        drift_among_bodies(context, &ride, dt);
        return;
    }
    if (!carrier || !ride_rigidly(context, &ride, carrier)) ride_in_pieces(context, &ride);
    motor->carried_velocity = velocity_limited(glms_vec3_divs(ride.shift, (float)dt));
}

void carry_with_mount(MoveContext *context, const Motor *mount, double dt, bool among_bodies) {
    Motor *motor = context->motor;
    Ride ride = {motor->mount, motor_pose(mount), .anchor = motor->position,
                 .rewinds = among_bodies};
    motor->mount = ride.to;
    if (mount->placed) {
        double turn = ride_turn(&ride, motor->axes.up);
        motor->position = pose_to_world(&ride.to, pose_to_local(&ride.from, motor->position));
        motor_face(motor, motor->yaw + turn);
        motor->placed = true;
        return;
    }
    ride.shift = shift_between(ride.from, ride.to, ride.anchor);
    if (among_bodies && !meets_traffic(context, &ride, NULL) && poses_equal(&ride.from, &ride.to))
        return;
    ride_in_pieces(context, &ride);
    motor->carried_velocity = velocity_limited(
        glms_vec3_add(motor->carried_velocity, glms_vec3_divs(ride.shift, (float)dt)));
}

vec3s body_velocity_at(const MoveContext *context, BodyId id) {
    const Motor *motor = context->motor;
    const Space *space = context->space;
    const Body *body = id && space_has_moving_bodies(space) ? space_find(space, id) : NULL;
    if (!body || motor->derived.dt == 0) return glms_vec3_zero();
    vec3s shift = glms_vec3_negate(shift_between(body->pose, body->settled, motor->position));
    return velocity_limited(glms_vec3_divs(shift, (float)motor->derived.dt));
}

void carry_land(MoveContext *context) {
    Motor *motor = context->motor;
    const Body *body = space_find(context->space, motor->ground.body);
    vec3s carried = body_velocity_at(context, motor->ground.body);
    vec3s ground =
        is_conveyed(motor, body) ? glms_vec3_add(carried, conveyor_velocity(body)) : carried;
    vec3s velocity = glms_vec3_add(motor->velocity, motor->carried_velocity),
          up = context->query.frame.y;
    velocity = velocity_limited(glms_vec3_sub(velocity, ground));
    motor->landing_speed = glm_max(-glms_vec3_dot(velocity, up), 0);
    motor->velocity = velocity_along(vec3_flatten(velocity, up), motor->ground.normal, up);
    motor->carried_velocity = carried;
    motor->drift = motor->drifted = glms_vec3_zero();
}

void carry_release(Motor *motor) {
    if (motor_grounded(motor) || motor->attached_body || motor->attached_character) return;
    motor->velocity = velocity_limited(glms_vec3_add(motor->velocity, motor->carried_velocity));
    motor->drift = velocity_limited(glms_vec3_add(motor->drift, motor->carried_velocity));
    motor->carried_velocity = glms_vec3_zero();
}

void carry_resume(Motor *motor) {
    motor->velocity = velocity_limited(motor_relative_velocity(motor));
    motor->carried_velocity = velocity_limited(motor_platform_velocity(motor));
    motor->drift = glms_vec3_zero();
}
