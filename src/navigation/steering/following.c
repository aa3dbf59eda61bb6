#include "navigation/steering/following.h"

#include "math/exact.h"
#include "navigation/steering/avoidance.h"
#include "navigation/steering/going_round.h"
#include "navigation/steering/path.h"
#include "world/characters/walking.h"
#include "world/targets/anchor.h"

/* Metres by which it lets itself be carried wide of a turn, and within which it is at a corner. */
#define OVERSHOOT 0.25f
#define CORNER_REACH 0.15f

/* Seconds that an animator is expected to take to follow its input. */
#define ROOT_MOTION_LAG 0.15f

/* Of ice. With less grip than this it would never set out. */
#define MIN_GRIP 0.02f

/* m/s that it slows to at least, so that the last step ends. */
#define CREEP 0.15f

/* Degrees a second that it counts on, for one that turns freely but cannot strafe. */
#define BRISK_TURN 180.0f

/* It faces its velocity plus its heading at this fraction of its top speed. So it turns to go round
 * someone, but steps aside and back without turning. */
#define FACING_BIAS 0.7f
#define FACING_TIME 0.35f /* seconds over which that is smoothed, among others who move */

/* It is blocked after this many seconds without gaining this many metres. */
#define BLOCKED_TIME 1.0f
#define PROGRESS 0.02f

/* Seconds after which waiting for its turn counts as being in a queue that does not move. */
#define LONGEST_WAIT 120.0f

/* m/s: one that comes down faster than this has left its floor, and not only skipped on it. */
#define FALLING_SPEED 2.0f

/* The share of its time that counts toward that, by Hindrance. */
static const float stall_rates[] = {1, 0.35f, 0.1f};

/* A goal has strayed once it has moved this fraction of the way left; and, if the last leg is
 * following it, this many metres. */
#define STRAYING 0.15f
#define MIN_STRAYING 1.0f

/* How quickly its velocity follows its input. */
typedef struct Response {
    float acceleration; /* m/s² */
    float lag;          /* seconds of its velocity that it covers once it lets go */
} Response;

static Response response_of(const World *world, const Motor *motor, float top_speed, float dt) {
    const MotorParams *params = &motor->params;
    if (params->use_root_motion_position)
        return (Response){top_speed / (2 * ROOT_MOTION_LAG), glm_max(ROOT_MOTION_LAG, dt)};
    const Body *floor = motor_grounded(motor) ? space_find(world->space, motor->ground.body) : NULL;
    float grip = floor ? glm_max(floor->friction, MIN_GRIP) : 1;
    return (Response){glm_clamp(params->acceleration * grip, MIN_GRIP, top_speed / dt),
                      glm_max(1 / glm_max(params->damping * grip, MIN_GRIP), dt)};
}

/* One tick's view of the path. */
typedef struct Follower {
    const Motor *motor;
    Agent *agent;
    const GaitFollowDef *def;
    Response response;
    float dt, top_speed;
    float turn_rate; /* radians a second */
    Segment leg;     /* to the next corner */
    bool goal_strayed;
} Follower;

/* A corner on another floor is not reached by standing over or under it. One that swims or flies is
 * never level with its path. */
static bool is_level_with_corner(const Follower *follower, float distance) {
    const Motor *motor = follower->motor;
    double rise = fabs(agent_corner(follower->agent)->point.y - motor->position.y);
    return !motor_grounded(motor) || rise < motor->derived.extent / 2 + distance;
}

/* It turns for the next leg half of the turn's length before the corner. */
static bool has_reached_corner(const Follower *follower) {
    float speed = glms_vec2_norm(level_of(follower->motor->velocity));
    float seconds =
        speed * fabsf(agent_corner(follower->agent)->turn) / follower->response.acceleration;
    float reach = glm_max(speed * (seconds / 2 + follower->dt), CORNER_REACH);
    return follower->leg.length < reach && is_level_with_corner(follower, follower->leg.length);
}

/* Returns whether it has passed any. */
static bool pass_corners(Follower *follower) {
    uint32_t before = follower->agent->next;
    while (!agent_on_last_leg(follower->agent) && has_reached_corner(follower)) {
        follower->agent->next++;
        follower->leg = agent_leg(follower->agent, follower->motor->position);
    }
    return follower->agent->next != before;
}

/* Has the last leg lead to where a character is now. Returns whether the goal has strayed. */
static bool track_goal(const World *world, Agent *agent, Point feet) {
    Pose goal;
    if (!anchor_pose(world, &agent->goal, &goal)) return true;
    float moved = glms_vec3_norm(point_offset(agent->searched_for, goal.position));
    bool tracks = agent->stops && agent_on_last_leg(agent);
    if (moved > glm_max(tracks ? MIN_STRAYING : 0, STRAYING * agent_metres_left(agent, feet)))
        return true;
    if (!tracks || moved < PROGRESS) return false;
    float before = agent_metres_left(agent, feet);
    agent_corner(agent)->point.x = goal.position.x;
    agent_corner(agent)->point.z = goal.position.z;
    /* Ground that the goal gains is not ground that the agent has lost. */
    agent->nearest = glm_max(agent->nearest + agent_metres_left(agent, feet) - before, 0);
    return false;
}

/* The most m/s at which it can take a turn, measured as Corner.turn is. */
static float cornering_speed(const Follower *follower, float turn, float room) {
    if (!follower->def->strafes) return 2 * follower->turn_rate * room / (turn * turn);
    return sqrtf(2 * follower->response.acceleration * room) / turn;
}

/* As fast as lets it slow in time for each corner, and for the end. */
static float speed_alone(const Follower *follower) {
    const Agent *agent = follower->agent;
    const Corner *corner = agent_corner(agent),
                 *last = &agent->corners.items[agent->corners.count - 1];
    float braking = 1 / (2 * follower->response.lag), left = follower->leg.length + corner->left;
    float speed = follower->top_speed;
    /* It ends within the tolerance, at a creep. */
    float short_by = glm_max((float)follower->def->tolerance - CORNER_REACH, 0);
    if (agent->stops) speed = glm_min(speed, (left - short_by) * braking);
    for (; corner < last && (left - corner->left) * braking < speed; corner++)
        if (corner->turn != 0)
            speed = glm_min(speed, cornering_speed(follower, fabsf(corner->turn), OVERSHOOT) +
                                       (left - corner->left) * braking);
    return glm_max(speed, glm_min(CREEP, follower->top_speed));
}

/* For one that cannot strafe: its m/s along its facing, while it turns to a velocity. */
static float driving_speed(const Follower *follower, vec2s velocity, vec2s facing) {
    const Agent *agent = follower->agent;
    float speed = glms_vec2_norm(velocity);
    if (glms_vec2_dot(velocity, agent->heading) < 0 && agent->avoiding)
        return glms_vec2_dot(velocity, facing);
    float turn = glms_vec2_distance(facing, vec2_unit_or(velocity, facing));
    if (turn == 0) return speed;
    speed = glm_min(speed, cornering_speed(follower, turn, glm_max(agent->room, CORNER_REACH) / 2));
    /* Slowly enough that its turning circle does not go around the corner. */
    return glm_min(speed, follower->turn_rate * follower->leg.length / (3 * turn));
}

/* Moving ground carries it, so it asks only for the rest. It slows down to hold its line. */
static vec2s own_velocity(const Follower *follower, vec2s velocity) {
    vec2s drift = level_of(follower->motor->carried_velocity);
    if (vec3_is_zero(follower->motor->carried_velocity)) return velocity;
    vec2s direction = vec2_unit_or(velocity, glms_vec2_zero());
    float across = vec2_cross(direction, drift), top = follower->top_speed;
    float most = glms_vec2_dot(direction, drift) + sqrtf(glm_max(top * top - across * across, 0));
    return glms_vec2_sub(vec2_no_longer_than(velocity, glm_max(most, CREEP)), drift);
}

/* It does not turn for each dodge in a crowd. */
static vec2s eased_facing(const Follower *follower, vec2s wanted) {
    Agent *agent = follower->agent;
    float share =
        agent->hindrance == HINDRANCE_QUEUE ? follower->dt / (follower->dt + FACING_TIME) : 1;
    return agent->facing = glms_vec2_lerp(agent->facing, wanted, share);
}

static void steer(const Follower *follower, const Character *character, vec2s velocity,
                  GaitFollowStep *step) {
    const Motor *motor = follower->motor;
    vec2s facing = vec2_unit_or(level_of(motor->axes.forward), vec2_of(0, -1));
    vec2s face = follower->agent->avoiding ? follower->agent->heading : follower->leg.direction;
    face = glms_vec2_scale(face, FACING_BIAS * follower->top_speed);
    vec2s own = own_velocity(follower, velocity);
    if (follower->def->strafes) {
        face = eased_facing(follower, vec2_unit_or(glms_vec2_add(face, velocity), facing));
        step->right = vec2_cross(facing, own);
        step->forward = glms_vec2_dot(facing, own);
    } else {
        if (glms_vec2_dot(face, own) > 0) face = own;
        step->forward = driving_speed(follower, own, facing);
    }
    step->turn = character_faces_look(character)
                     ? motor->intent.turn
                     : atan2_degrees(vec2_cross(facing, face), glms_vec2_dot(facing, face));
}

/* Time does not count while it waits for its turn. Turning to its path counts as a detour. */
static bool is_blocked(const Follower *follower, const GaitFollowStep *step) {
    Agent *agent = follower->agent;
    if (step->left < agent->nearest - PROGRESS) {
        agent->nearest = (float)step->left;
        agent->stalled = 0;
    } else if (agent->waiting && agent->waited < LONGEST_WAIT) {
        agent->waited += follower->dt;
    } else {
        bool turns = !follower->def->strafes && follower->motor->turned != 0;
        bool walks = glms_vec3_norm(follower->motor->velocity) > CREEP;
        Hindrance hindrance = agent->hindrance;
        if (hindrance != HINDRANCE_QUEUE)
            hindrance = turns || (hindrance && walks) ? HINDRANCE_DETOUR : HINDRANCE_NONE;
        agent->stalled += follower->dt * stall_rates[hindrance];
    }
    if (agent->stalled < BLOCKED_TIME + follower->response.lag) return false;
    agent->stalled = 0;
    agent->nearest = (float)step->left;
    return agent->blocked = true;
}

/* The navmesh may not quite cover the place, so that the path ends elsewhere. */
static bool is_on_goal(const Follower *follower) {
    vec3s to = point_offset(follower->motor->position, follower->agent->searched_for);
    return glms_vec2_norm(level_of(to)) <=
               glm_min((float)follower->def->tolerance, follower->motor->derived.min_radius) &&
           fabsf(to.y) < follower->motor->params.step_height;
}

static GaitFollowStatus status_of(const Follower *follower, const GaitFollowStep *step) {
    Agent *agent = follower->agent;
    const Motor *motor = follower->motor;
    bool falls = !motor_grounded(motor) && motor->params.use_gravity;
    bool is_level = is_level_with_corner(follower, follower->leg.length);
    agent->lost |= (falls && motor_vertical_speed(motor) < -FALLING_SPEED) ||
                   follower->goal_strayed || (!is_level && follower->leg.length < OVERSHOOT);
    bool is_there = agent->crowded || (is_level && step->left <= follower->def->tolerance) ||
                    (agent->stalled > BLOCKED_TIME / 2 && is_on_goal(follower));
    if (is_there && !falls && !follower->goal_strayed) {
        if (!agent->crowded) agent->stalled = 0;
        agent->nearest = (float)step->left;
        return GAIT_FOLLOW_ARRIVED;
    }
    if (is_blocked(follower, step)) return GAIT_FOLLOW_BLOCKED;
    return agent->lost && !falls && agent->age >= MIN_PATH_AGE ? GAIT_FOLLOW_LOST
                                                               : GAIT_FOLLOW_UNDER_WAY;
}

/* Counts down to the next plan. */
static bool plan_is_due(Agent *agent, float dt) {
    bool is_due = agent->until_plan < dt / 2;
    agent->until_plan = glm_max((is_due ? PLAN_INTERVAL : agent->until_plan) - dt, 0);
    return is_due;
}

GaitStatus agent_follow(World *world, Character *character, const GaitFollowDef *def,
                        GaitFollowStep *step) {
    Agent *agent = character->agent;
    const Motor *motor = &character->motor;
    *step = (GaitFollowStep){.status = GAIT_FOLLOW_NO_PATH};
    if (agent && agent->teleport_count != character->teleport_count) agent->corners.count = 0;
    if (!agent || !agent->corners.count) return GAIT_OK;
    float dt = (float)character_dt(world, character);
    float top_speed = glm_min((float)(def->pace * walking_full_speed(motor)), MOTOR_MAX_SPEED);
    Follower follower = {motor,
                         agent,
                         def,
                         response_of(world, motor, top_speed, dt),
                         dt,
                         top_speed,
                         .turn_rate = glm_rad(glm_min((float)def->turn_rate, BRISK_TURN))};
    follower.goal_strayed =
        (agent->goal.body || agent->goal.character) && track_goal(world, agent, motor->position);
    follower.leg = agent_leg(agent, motor->position);
    bool has_turned = pass_corners(&follower);
    float speed = speed_alone(&follower);
    if (plan_is_due(agent, dt) || agent->age == 0 || (has_turned && agent->avoiding)) {
        GaitStatus status = agent_plan(world, character, speed, top_speed);
        if (status) return status;
        follower.leg = agent_leg(agent, motor->position);
    }
    agent->followed_at = character->tick;
    agent->age += dt;
    step->left = follower.leg.length + agent_corner(agent)->left;
    vec2s velocity =
        agent->avoiding
            ? vec2_no_longer_than(agent->velocity, glm_max(speed, agent->waiting ? top_speed : 0))
            : glms_vec2_scale(follower.leg.direction, speed);
    steer(&follower, character, velocity, step);
    step->status = status_of(&follower, step);
    if (step->status == GAIT_FOLLOW_ARRIVED) {
        step->right = step->forward = step->turn = 0;
        /* To others it is now one who stands, and it has no place in any queue. */
        agent->followed_at = agent->queued_at = 0;
    }
    return step->status == GAIT_FOLLOW_BLOCKED ? remember_blockers(world, character) : GAIT_OK;
}
