#include "motor/give_way/push.h"

#include "math/smooth.h"
#include "motor/give_way/walking.h"
#include "motor/move/character_planes.h"

/* A character resists a push with this many newtons for each kilogram, and this many more for each
 * m/s. So the default force moves up to 500 kg, and moves one person at a walk. */
#define STATIC_RESISTANCE 0.8f
#define VISCOUS_RESISTANCE 1.0f

/* In seconds: the time constant with which a pushed character gathers speed. */
#define PUSH_SMOOTHING 0.1

/* The cosine of 20 degrees. Friction holds a contact that is this near to straight ahead, so that
 * one who stands goes the way that it is pushed. Otherwise every push would glance off. */
#define FRICTION_CONE 0.94f

/* In seconds: a pusher that has got nowhere for this long stops pushing walkers. They would only
 * come back, again and again. */
#define MAX_STALLED_PUSH 0.25f

/* In metres: however fast a pusher comes, one who stands feels nothing from further off than this.
 */
#define MAX_PUSH_REACH 0.15f

/* One that goes this many times as fast as it walks is being flung past, and has no traction to
 * push from. Going downhill is well below it. */
#define FLUNG 2

/* A push goes through at most this many characters, which bounds its cost at any force. */
#define MAX_PUSHED 64

/* One character in a pusher's row. */
typedef struct Link {
    ContactNode *node;
    vec3s direction;
    float free_speed, speed;
    ContactNode *held_by; /* the one behind it, if friction holds the two together */
    float max_speed;      /* for that one */
} Link;

typedef struct Row {
    Link links[1 + MAX_PUSHED]; /* the pusher, and then the others by their distance from it */
    size_t count;
    float force, load;
} Row;

/* A pusher's force falls to nothing as it nears its own pace. This is the speed at which what is
 * left of it equals the resistance. */
static float steady_speed(float force, float load, float free_speed) {
    float spare = force - STATIC_RESISTANCE * load;
    return spare > 0 ? spare * free_speed / (force + VISCOUS_RESISTANCE * load * free_speed) : 0;
}

/* A walker that is itself a pusher sets its whole force against a push, so equals do not jostle.
 * One whose time is stopped is as firm as a wall. */
static float opposing_force(const ContactNode *node) {
    if (node->motor->time_scale == 0) return INFINITY;
    const MotorParams *params = &node->motor->params;
    return params->push_characters && node->pace > 0 ? params->push_force : 0;
}

/* Whether a member of a row runs into another character on this tick. */
static bool runs_into(const Link *from, const ContactEdge *edge, float dt) {
    float wanted = from->speed * glms_vec3_dot(from->direction, edge->direction);
    float actual = glms_vec3_dot(motor_relative_velocity(from->node->motor), edge->direction);
    float receding = glms_vec3_dot(motor_relative_velocity(edge->to->motor), edge->direction);
    float room = allowed_approach(edge->separation);
    /* At its actual speed it just uses up its room, so the test is made at a higher one. */
    return glms_vec3_dot(from->direction, edge->direction) > 0 &&
           room <= glm_max(actual + wanted, 0) / 2 * dt + SKIN &&
           edge->separation <= MAX_PUSH_REACH + 2 * glm_max(receding, 0) * dt;
}

/* Adds to the row those that one of its members runs into. */
static void extend_row(ContactGraph *graph, Row *row, const Link *from) {
    const Motor *pusher = row->links[0].node->motor;
    bool spares_walkers = pusher->stall_time > MAX_STALLED_PUSH;
    float dt = (float)graph->scene.dt;
    EACH_EDGE(edge, graph, from->node) {
        if (row->count == COUNT_OF(row->links)) return;
        if (edge->to->pusher == pusher->id || !runs_into(from, edge, dt) ||
            opposing_force(edge->to) >= row->force || (spares_walkers && edge->to->pace > 0))
            continue;
        float cosine = glms_vec3_dot(from->direction, edge->direction);
        float room = glm_max(allowed_approach(edge->separation), 0);
        edge->to->pusher = pusher->id;
        row->load += edge->to->motor->params.mass;
        row->links[row->count++] =
            cosine > FRICTION_CONE && edge->to->pace == 0
                ? (Link){edge->to, from->direction, from->free_speed, .held_by = from->node,
                         .max_speed = room / (cosine * dt)}
                : (Link){edge->to, edge->direction, .free_speed = from->free_speed * cosine};
    }
}

static void load_link(const Row *row, Link *link) {
    Push *push = &link->node->push;
    push->force = vec3_add_scaled(push->force, link->direction, row->force);
    push->load = glm_max(push->load, row->load);
    push->free_speed = glm_max(push->free_speed, link->free_speed);
    link->speed = steady_speed(row->force, row->load, link->free_speed);
    if (link->held_by && link->speed > 0)
        link->held_by->push.max_speed = glm_min(link->held_by->push.max_speed, link->max_speed);
}

/* Breadth first. Each character is driven at the speed for the load up to and including itself. So
 * it presses on the next, which is slower, and the row goes at the speed of its last. */
void push_propagate(ContactGraph *graph, ContactNode *pusher) {
    float speed = glms_vec3_norm(motor_relative_velocity(pusher->motor));
    if (pusher->pace == 0 || pusher->yield.stops || speed > FLUNG * pusher->pace) return;
    Row row;
    row.links[0] = (Link){pusher, pusher->heading, pusher->pace, .speed = pusher->pace};
    row.count = 1, row.force = pusher->motor->params.push_force, row.load = 0;
    pusher->pusher = pusher->motor->id;
    for (size_t next = 0; next < row.count && row.force > STATIC_RESISTANCE * row.load;) {
        size_t end = row.count;
        for (; next < end; next++) extend_row(graph, &row, &row.links[next]);
        float opposed = 0;
        for (Link *link = row.links + end; link < row.links + row.count; link++) {
            load_link(&row, link);
            opposed += opposing_force(link->node);
        }
        row.force -= opposed;
    }
}

/* Has input and damping act now rather than in the move, so that the result can be corrected. */
static void take_over_velocity(const ContactScene *scene, Motor *motor) {
    if (motor->derived.tick_dt != scene->dt) velocity_prepare(motor, scene->dt);
    if (stays_on_ground(motor)) {
        const Body *floor = space_find(scene->space, motor->ground.body);
        velocity_on_ground(motor, floor ? floor->friction : 1);
    }
    motor->velocity_given = true;
}

void push_apply(const ContactGraph *graph, const ContactNode *node) {
    const Push *push = &node->push;
    Motor *motor = node->motor;
    if ((push->load == 0 && push->max_speed == INFINITY) || motor->time_scale == 0) return;
    vec3s force = vec3_flatten(push->force, walk_up(motor));
    vec3s direction = vec3_unit_or(force, node->heading);
    float net_force = glms_vec3_norm(force) - opposing_force(node);
    float steady = steady_speed(net_force, push->load, push->free_speed);
    if (steady == 0 && push->max_speed == INFINITY) return;
    if (steady == 0) direction = node->heading;
    if (stays_on_ground(motor))
        direction = velocity_along(direction, motor->ground.normal, walk_up(motor));
    float before = glm_clamp(glms_vec3_dot(motor_relative_velocity(motor), direction), 0, steady);
    float pushed =
        glm_lerp(before, steady, (float)smoothing_factor(PUSH_SMOOTHING, graph->scene.dt));
    take_over_velocity(&graph->scene, motor);
    float own = glms_vec3_dot(motor_relative_velocity(motor), direction);
    float speed = glm_min(glm_max(own, pushed), push->max_speed);
    motor->velocity = velocity_limited(vec3_add_scaled(motor->velocity, direction, speed - own));
    motor->gives_way |= steady > 0 && (own < pushed || node->pace == 0);
}
