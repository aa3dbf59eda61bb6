#include "motor/give_way/yield.h"

#include "motor/interaction/walking.h"
#include "motor/travel/travel.h"

#include <stdlib.h>

/* A walker is leading another if it is heading away from it by more than this cosine. Of two that
 * go the same way, at most one leads. The margin covers two abreast whose headings part a little.
 */
#define MIN_LEADING 0.25f

/* The cosine of 2 degrees. One that walks this squarely into a wall has gone as far as it can. */
#define FACING_WALL 0.9994f

/* A way out must gain this many radii within this many substeps. The hollows in a packed crowd are
 * shallower than that, so no one in a dead end finds one. */
#define MIN_LOOKAHEAD_GAIN 2.5f
#define LOOKAHEAD_SUBSTEPS 16

/* In seconds: how long a walker waits before it makes one that is coming the other way step back.
 * Most such meetings slide apart by themselves before then. */
#define HEAD_ON_PATIENCE 0.5f

/* The cosine of 120 degrees: headings further apart than this are opposed. */
#define OPPOSED (-0.5f)

/* In seconds: right of way is lost by being stalled for this long, and cannot be had again for as
 * long, so that the other side has a turn. */
#define TURN_TIME 1

/* In radii: the room that is made round a walker with right of way, and the band beyond that in
 * which the others stand and wait. Without the band they would step in and out. */
#define CLEARANCE 0.5f
#define WAITING_BAND 0.15f

/* In seconds, and m/s: a walker steps back at the speed that would make room in this time, up to a
 * brisk walk. */
#define RETREAT_TIME 0.05f
#define MAX_RETREAT_SPEED 2

/* The cosine of about 105 degrees: those further round than this are behind a moving walker. */
#define BEHIND (-0.25f)

static bool is_leading(vec3s heading, vec3s from_follower) {
    return glms_vec3_dot(heading, from_follower) > MIN_LEADING;
}

typedef struct Lookahead {
    const Motor *walker;
    const Grid *grid;
} Lookahead;

/* Whether a character would make room for a walker, rather than being something to queue behind. */
static bool would_yield(const Proxy *proxy, const void *data) {
    const Lookahead *lookahead = data;
    const Motor *walker = lookahead->walker, *other = proxy->motor;
    vec3s heading = vec3_unit_or(walk_velocity(other), glms_vec3_zero());
    vec3s offset = vec3_flatten(point_offset(walker->position, other->position), walk_up(walker));
    bool at_wall =
        other->touching_wall && -glms_vec3_dot(heading, other->wall_normal) > FACING_WALL;
    return can_give_way(lookahead->grid, proxy) && !vec3_is_zero(heading) && !at_wall &&
           !is_leading(heading, vec3_unit_or(offset, glms_vec3_zero()));
}

/* Walks a copy of the motor onward, through those that would make room for it. */
static bool has_way_out(const ContactScene *scene, const ContactNode *node) {
    Motor copy = *node->motor;
    MoveContext *context = scene->context;
    vec3s way = node->heading;
    if (motor_grounded(&copy)) way = velocity_along(way, copy.ground.normal, walk_up(&copy));
    context_begin(context, scene->space, &copy);
    context->live = scene->grid;
    Lookahead lookahead = {node->motor, scene->grid};
    context->filter = (ProxyFilter){would_yield, &lookahead};
    copy.cache.resting = false;
    vec3s course = way;
    for (int i = 0; i < LOOKAHEAD_SUBSTEPS; i++) {
        Point before = copy.position;
        travel(context, glms_vec3_scale_as(course, max_substep(context)));
        vec3s made = point_offset(before, copy.position);
        if (glms_vec3_dot(made, way) < TOUCH) return false;
        if (glms_vec3_dot(point_offset(node->motor->position, copy.position), way) >
            MIN_LOOKAHEAD_GAIN * copy.derived.min_radius)
            return true;
        /* Leaning into a slide stands in for the speed that it would gather along a wall. */
        course = glms_vec3_add(way, glms_vec3_normalize(made));
    }
    return false;
}

static bool is_oncoming(const ContactNode *node, const ContactEdge *edge) {
    return glms_vec3_dot(edge->to->heading, node->heading) < OPPOSED &&
           glms_vec3_dot(edge->direction, node->heading) > 0;
}

static bool faces_oncoming(ContactGraph *graph, ContactNode *node) {
    EACH_EDGE(edge, graph, node) {
        if (is_oncoming(node, edge)) return true;
    }
    return false;
}

static bool is_near_walker(ContactGraph *graph, ContactNode *node) {
    EACH_EDGE(edge, graph, node) {
        if (edge->to->pace > 0) return true;
    }
    return false;
}

static bool may_claim(ContactGraph *graph, ContactNode *node) {
    bool patient = node->motor->stall_time < HEAD_ON_PATIENCE && faces_oncoming(graph, node);
    return !patient && is_near_walker(graph, node) && has_way_out(&graph->scene, node);
}

/* Asks the walker at the end of an edge to be `clearance` away, by going along `retreat`. Gives
 * whether it has to stop for that. */
static bool ask_for_room(ContactGraph *graph, const ContactEdge *edge, float clearance,
                         vec3s retreat) {
    ContactNode *node = edge->to;
    Yield *yield = &node->yield;
    float distance = clearance - edge->separation;
    if (node->pace == 0 || yield->done ||
        distance < -WAITING_BAND * node->motor->derived.min_radius)
        return false;
    if (!yield->reached) graph->queue.items[graph->queue.count++] = node;
    yield->reached = true;
    yield->distance = glm_max(yield->distance, distance);
    if (is_leading(node->heading, edge->direction)) return false;
    yield->retreat = vec3_add_scaled(yield->retreat, retreat, glm_max(distance, 0));
    return yield->stops = true;
}

/* Away from a walker, and off its path: to the side that the other is already on, or else so that
 * each keeps to its right. */
static vec3s out_of_path(const ContactNode *walker, const ContactEdge *edge) {
    vec3s left = glms_vec3_cross(walk_up(walker->motor), walker->heading);
    float side = glms_vec3_dot(edge->direction, left) < -0.01f ? -1 : 1;
    float ahead = glm_max(glms_vec3_dot(edge->direction, walker->heading), 0);
    vec3s way = vec3_add_scaled(edge->direction, left, side * ahead);
    return vec3_unit_or(vec3_add_scaled(way, edge->to->heading, -0.5f), edge->direction);
}

/* For one that goes on walking. Gives whether anyone has to stop for it. */
static bool clear_path(ContactGraph *graph, ContactNode *walker, float clearance) {
    const Motor *motor = walker->motor;
    vec3s course = vec3_unit_or(motor_relative_velocity(motor), glms_vec3_zero());
    bool any = false;
    EACH_EDGE(edge, graph, walker) {
        if (motor->stall_time > 0 || glms_vec3_dot(edge->direction, course) > BEHIND)
            any |= ask_for_room(graph, edge, clearance, out_of_path(walker, edge));
    }
    return any;
}

/* For one that steps back. A wall may turn it aside, so it asks for room all round. Those that have
 * to go backward also keep to their right, which opens a lane. */
static void clear_retreat(ContactGraph *graph, ContactNode *node) {
    vec3s velocity = motor_relative_velocity(node->motor), up = walk_up(node->motor);
    EACH_EDGE(edge, graph, node) {
        /* One may use only half of a separation, so twice its step is no room to spare. */
        float step = glm_max(glms_vec3_dot(velocity, edge->direction), 0) * (float)graph->scene.dt;
        float in_use = glm_min(edge->separation, SKIN + 2 * step);
        float backward = glm_max(-glms_vec3_dot(edge->to->heading, edge->direction), 0);
        vec3s right = glms_vec3_cross(edge->to->heading, up);
        ask_for_room(graph, edge, node->yield.distance + in_use,
                     vec3_add_scaled(edge->direction, right, backward));
    }
}

/* Breadth first: whoever must make room asks the same of the next, which is priority inheritance.
 * Gives whether anyone has to stop. */
static bool make_room_for(ContactGraph *graph, ContactNode *walker) {
    graph->queue.count = 0;
    walker->yield.reached = walker->yield.done = true;
    bool any = clear_path(graph, walker, CLEARANCE * walker->motor->derived.min_radius);
    for (size_t i = 0; i < graph->queue.count; i++) {
        ContactNode *node = graph->queue.items[i];
        node->yield.done = true;
        if (node->yield.distance <= 0) continue;
        if (node->yield.stops)
            clear_retreat(graph, node);
        else
            any |= clear_path(graph, node, node->yield.distance);
    }
    return any;
}

/* The one that has had right of way longest goes first, then the heavier, then the lower id. */
static int compare_priority(const void *left, const void *right) {
    const Motor *a = *(Motor *const *)left, *b = *(Motor *const *)right;
    if (a->right_of_way_time != b->right_of_way_time)
        return a->right_of_way_time > b->right_of_way_time ? -1 : 1;
    if (a->params.mass != b->params.mass) return a->params.mass > b->params.mass ? -1 : 1;
    return a->id < b->id ? -1 : 1;
}

static bool takes_right_of_way(ContactGraph *graph, ContactNode *node) {
    if (!may_claim(graph, node) || !make_room_for(graph, node)) return false;
    node->motor->stall_time = 0;
    return true;
}

static bool keeps_right_of_way(ContactGraph *graph, ContactNode *node) {
    if (node->motor->stall_time < TURN_TIME)
        return make_room_for(graph, node) || faces_oncoming(graph, node);
    node->motor->stall_time = -TURN_TIME;
    return false;
}

void yield_propagate(ContactGraph *graph, Motor **motors, size_t count) {
    if (count > 1) qsort(motors, count, sizeof(Motor *), compare_priority);
    for (size_t i = 0; i < count; i++) {
        ContactNode *node = contact_graph_node(graph, motors[i]);
        float *time = &motors[i]->right_of_way_time;
        bool has = node->pace > 0 && !node->yield.reached &&
                   (*time > 0 ? keeps_right_of_way(graph, node) : takes_right_of_way(graph, node));
        *time = has ? *time + (float)graph->scene.dt : 0;
    }
}

void yield_apply(const ContactGraph *graph, const ContactNode *node) {
    Motor *motor = node->motor;
    if (!node->yield.stops) return;
    vec3s up = walk_up(motor);
    vec3s way = vec3_unit_or(vec3_flatten(node->yield.retreat, up), glms_vec3_zero());
    if (motor_grounded(motor)) way = velocity_along(way, motor->ground.normal, up);
    float speed = node->yield.distance / glm_max(RETREAT_TIME, (float)graph->scene.dt);
    speed = glm_min(speed, glm_min(node->pace, MAX_RETREAT_SPEED));
    motor->velocity = vec3_add_scaled(motor->drift, way, speed);
    motor->velocity_given = motor->gives_way = true;
}
