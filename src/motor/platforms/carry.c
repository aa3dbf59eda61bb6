#include "motor/platforms/carry.h"

#include "motor/move/contacts.h"
#include "motor/move/ground.h"
#include "motor/move/setters.h"
#include "motor/platforms/displacement.h"
#include "motor/platforms/ride.h"
#include "motor/platforms/wait.h"
#include "motor/state/velocity.h"

/* A search for the moving bodies, other than its carrier, that may reach a motor on this tick. */
typedef struct PusherQuery {
    const Motor *motor;
    const Body *carrier;
    float radius; /* round the feet: holds the shape all through its ride */
    bool found;
    float max_travel; /* of their surfaces, within that radius */
} PusherQuery;

static void consider_pusher(const Body *body, void *context) {
    PusherQuery *query = context;
    const Motor *motor = query->motor;
    if (body == query->carrier || !motor_meets(motor, body)) return;
    float angle = angle_bound(body->settled.rotation, body->pose.rotation);
    float travel = glms_vec3_norm(displacement_at(body->settled, body->pose, motor->position));
    travel += (query->radius + travel) * angle;
    if (body_bounds_distance(body, &body->pose, motor->position) > query->radius + travel) return;
    query->found = true;
    query->max_travel = glm_max(query->max_travel, travel);
}

/* Whether there are any such bodies. Sets the ride's `other_travel`. */
static bool find_pushers(const MoveContext *context, Ride *ride, const Body *carrier) {
    const Motor *motor = context->motor;
    float radius = motor->derived.extent + glms_vec3_norm(ride->displacement) + RIDE_MARGIN;
    PusherQuery query = {motor, carrier, .radius = radius};
    if (motor->params.use_collision)
        space_visit_moving_bodies(context->space, motor->position, radius, consider_pusher, &query);
    ride->other_travel = query.max_travel;
    return query.found;
}

static bool is_moving(const Body *body) {
    return body_is_awake(body) || !poses_equal(&body->settled, &body->pose);
}

static const Body *find_carrier(const MoveContext *context) {
    const Motor *motor = context->motor;
    BodyId id = motor->attached_body;
    if (!id && motor_grounded(motor) && !motor->load.slips) id = motor->ground.body;
    const Body *body = id ? space_find(context->space, id) : NULL;
    return body && is_moving(body) ? body : NULL;
}

/* For a character in the air that a body has pushed up. */
static void land_on_rising_floor(MoveContext *context) {
    Motor *motor = context->motor;
    context->moving_bodies = MOVING_BODIES_SOLID;
    if (!collect_planes(context, glms_vec3_zero(), SUPPORT_RANGE)) return;
    EACH_CONTACT(contact, context->contacts) {
        vec3s closing = glms_vec3_sub(body_velocity_at(context, contact->body), motor->velocity);
        if (!contact->floor || glms_vec3_dot(to_local(context, closing), contact->normal) <= 0)
            continue;
        set_ground(context, contact, glms_vec3_zero());
        carry_land(context);
        return;
    }
}

/* In the air, the velocity inherited from a platform moves a character in step with the bodies. */
static void drift_among_bodies(MoveContext *context, Ride *ride, double dt) {
    Motor *motor = context->motor;
    Point start = motor->position;
    ride_move(context, ride);
    vec3s wanted = ride->displacement, made = point_offset(start, motor->position);
    vec3s push = glms_vec3_sub(made, wanted);
    /* What was blocked is left to its own move, which will hit the same thing and stop. */
    motor->drifted = glms_vec3_divs(glms_vec3_dot(push, wanted) < 0 ? made : wanted, (float)dt);
    if (glms_vec3_dot(push, context->query.frame.y) > TOUCH) land_on_rising_floor(context);
}

/* Where its own momentum takes a character whose ground slips, other than down into that ground. */
static Point slip_displacement(const Motor *motor, double dt) {
    vec3s velocity =
        velocity_after_push(motor->load.velocity, glms_vec3_negate(motor->gravity_direction));
    return point_from_vec3(glms_vec3_scale(velocity, (float)dt));
}

void carry_with_bodies(MoveContext *context, double dt) {
    Motor *motor = context->motor;
    const Body *carrier = find_carrier(context);
    bool drifts = !carrier && !motor_grounded(motor);
    Ride ride = {.from.rotation = ROTATION_NONE,
                 .to.rotation = ROTATION_NONE,
                 .anchor = carry_anchor(motor),
                 .sweeps_bodies = true};
    if (carrier) ride.from = carrier->settled, ride.to = carrier->pose;
    if (drifts) ride.to.position = point_from_vec3(glms_vec3_scale(motor->drift, (float)dt));
    if (motor->load.slips) ride.to.position = slip_displacement(motor, dt);
    ride.displacement = displacement_at(ride.from, ride.to, ride.anchor);
    if (!find_pushers(context, &ride, carrier) && !carrier) return;
    wait_save_motor(context);
    motor->cache.carrier = carrier ? carrier->id : 0;
    if (drifts) {
        drift_among_bodies(context, &ride, dt);
        return;
    }
    ride.on_solid_floor = carrier && !motor->attached_body && motor->params.use_collision &&
                          motor_meets(motor, carrier);
    ride_move(context, &ride);
    motor->carried_velocity = velocity_limited(glms_vec3_divs(ride.displacement, (float)dt));
}

void carry_with_mount(MoveContext *context, const Motor *mount, double dt, bool among_bodies) {
    Motor *motor = context->motor;
    Ride ride = {motor->mount, motor_pose(mount), .anchor = motor->position,
                 .sweeps_bodies = among_bodies};
    motor->mount = ride.to;
    if (mount->placed) {
        double turn = ride_turn(&ride, motor->axes.up);
        motor->position = pose_to_world(&ride.to, pose_to_local(&ride.from, motor->position));
        motor_face(motor, motor->yaw + turn);
        motor->placed = true;
        return;
    }
    ride.displacement = displacement_at(ride.from, ride.to, ride.anchor);
    if (among_bodies && !find_pushers(context, &ride, NULL) && poses_equal(&ride.from, &ride.to))
        return;
    ride_move(context, &ride);
    motor->carried_velocity = velocity_limited(
        glms_vec3_add(motor->carried_velocity, glms_vec3_divs(ride.displacement, (float)dt)));
}

vec3s body_velocity_at(const MoveContext *context, BodyId id) {
    const Motor *motor = context->motor;
    const Space *space = context->space;
    const Body *body = id && space_has_moving_bodies(space) ? space_find(space, id) : NULL;
    if (!body || motor->derived.tick_dt == 0) return glms_vec3_zero();
    vec3s moved = glms_vec3_negate(displacement_at(body->pose, body->settled, motor->position));
    return velocity_limited(glms_vec3_divs(moved, (float)motor->derived.tick_dt));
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
