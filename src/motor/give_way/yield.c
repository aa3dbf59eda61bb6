#include "motor/give_way/yield.h"

#include "motor/give_way/walking.h"
#include "motor/move/character_planes.h"
#include "motor/travel/travel.h"

#include <stdlib.h>

/* A walker is leading another if it is heading away from it by more than this cosine. Of two that
 * go the same way, at most one leads. The margin covers two abreast whose headings part a little.
 */
#define MIN_LEADING 0.25f

/* The cosine of 2 degrees. One that walks this squarely into a wall has gone as far as it can. */
#define FACING_WALL 0.9994f

/* The sine of 6 degrees. One that leans into a wall by less than this is walking along it. */
#define ALONG_WALL 0.1f

/* A way out must gain this many radii within this many substeps. The hollows in a packed crowd are
 * shallower than that, so no one in a dead end finds one. */
#define MIN_LOOKAHEAD_GAIN 2
#define LOOKAHEAD_SUBSTEPS 16

/* The cosine of 120 degrees: headings further apart than this are opposed. */
#define OPPOSED (-0.5f)

/* In seconds: right of way is lost by being stalled for the first of these. It cannot be had again
 * for the second, in which the other side has time to come back and take its turn. */
#define TURN_TIME 1.0f
#define CLAIM_COOLDOWN 2.0f

/* The room that is made round a walker with right of way: this many radii, up to this many metres.
 */
#define CLEARANCE 0.5f
#define MAX_CLEARANCE 0.175f

/* As a fraction of that: the band beyond it in which the others stand and wait. Without it they
 * would step in and out. */
#define WAITING_BAND 0.3f

/* In metres: no one is held up by a character that is further off, however fast either goes. */
#define MAX_YIELD_REACH 0.25f

/* A walker passes on a request for room at most this often in a tick, which keeps the search
 * linear. The first request is nearly always the greatest. */
#define MAX_VISITS 4

/* In seconds, and m/s: a walker steps back at the speed that would make room in this time, up to a
 * brisk walk. */
#define RETREAT_TIME 0.05f
#define MAX_RETREAT_SPEED 2.0f

/* The cosine of about 105 degrees: those further round than this are behind a moving walker. */
#define BEHIND (-0.25f)

/* The sine of half a degree: one that is this near to straight ahead is on neither side. */
#define ON_PATH 0.01f

/* A walker that makes room also leans back the way that it came, which is known to be open.
 * Straight away from the other is often straight into a door post. */
#define BACKWARD_BIAS 0.5f

static bool is_leading(vec3s heading, vec3s from_follower) {
    return glms_vec3_dot(heading, from_follower) > MIN_LEADING;
}

/* The cosine of the angle between a heading and straight into the wall that is touched, or 0. */
static float into_wall(const Motor *motor, vec3s heading) {
    return motor->touching_wall ? -glms_vec3_dot(heading, motor->wall_normal) : 0;
}

static bool faces_wall(const Motor *motor, vec3s heading) {
    return into_wall(motor, heading) > FACING_WALL;
}

/* A trial walk by a copy of a stalled motor. */
typedef struct Lookahead {
    const ContactNode *walker;
    const Grid *grid;
} Lookahead;

/* Zero for one that is not walking, or that cannot be made to give way. */
static vec3s heading_of(const Lookahead *lookahead, const Proxy *proxy) {
    if (!can_give_way(lookahead->grid, proxy)) return glms_vec3_zero();
    return vec3_unit_or(walk_velocity(proxy->motor), glms_vec3_zero());
}

/* Whether a character would make room for the walker, rather than being something to queue behind.
 */
static bool would_yield(const Proxy *proxy, const void *data) {
    const Lookahead *lookahead = data;
    const Motor *walker = lookahead->walker->motor, *other = proxy->motor;
    vec3s heading = heading_of(lookahead, proxy);
    vec3s offset = vec3_flatten(point_offset(walker->position, other->position), walk_up(walker));
    return !vec3_is_zero(heading) && !faces_wall(other, heading) &&
           !is_leading(heading, vec3_unit_or(offset, glms_vec3_zero()));
}

/* Whether a character would gain by changing places with the walker. Two that slide together along
 * a wall would not: they both want a place between them. */
static bool would_swap(const Proxy *proxy, const void *data) {
    const Lookahead *lookahead = data;
    vec3s heading = heading_of(lookahead, proxy);
    return glms_vec3_dot(heading, lookahead->walker->heading) < OPPOSED &&
           into_wall(proxy->motor, heading) < ALONG_WALL;
}

/* Gives the context a plane for each character within `reach`, but for those that are ignored. They
 * hold until it is next called, as a tick's planes do. */
static void find_planes(MoveContext *context, const Grid *grid, ProxyFilter filter, float reach) {
    context->live_grid = grid;
    context->filter = filter;
    character_planes_around(context, glms_vec3_zero(), reach);
    context->live_grid = NULL;
}

/* To take the place of another that wants it just as much is no way out. */
static bool is_vacant(MoveContext *context, const Lookahead *lookahead) {
    find_planes(context, lookahead->grid, (ProxyFilter){would_swap, lookahead}, -SKIN);
    return context->separating.count == 0;
}

/* Walks a copy of the motor onward, through those that would make room for it. */
static bool has_way_out(const ContactScene *scene, const ContactNode *node) {
    const Lookahead lookahead = {node, scene->grid};
    Motor copy = *node->motor;
    MoveContext *context = scene->context;
    context_begin(context, scene->space, &copy);
    vec3s course = node->heading;
    for (int i = 0; i < LOOKAHEAD_SUBSTEPS; i++) {
        Point before = copy.position;
        if (motor_grounded(&copy))
            course = velocity_along(course, copy.ground.normal, walk_up(&copy));
        find_planes(context, scene->grid, (ProxyFilter){would_yield, &lookahead},
                    max_substep(context));
        travel(context, glms_vec3_scale_as(course, max_substep(context)));
        vec3s made = vec3_flatten(point_offset(before, copy.position), walk_up(&copy));
        if (glms_vec3_dot(made, node->heading) < TOUCH) return false;
        float gain =
            glms_vec3_dot(point_offset(node->motor->position, copy.position), node->heading);
        if (gain > MIN_LOOKAHEAD_GAIN * copy.derived.min_radius && is_vacant(context, &lookahead))
            return true;
        /* Leaning into a slide stands in for the speed that it would gather along a wall. */
        course = glms_vec3_add(node->heading, glms_vec3_normalize(made));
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

/* Even at a wall, it is patient with one that is coming the other way. */
static bool may_claim(ContactGraph *graph, ContactNode *node) {
    return !faces_wall(node->motor, node->heading) &&
           (node->motor->stall_time >= PATIENCE || !faces_oncoming(graph, node)) &&
           has_way_out(&graph->scene, node);
}

static float clearance_of(const Motor *motor) {
    return glm_min(CLEARANCE * motor->derived.min_radius, MAX_CLEARANCE);
}

/* Asks the walker at the end of an edge to be `clearance` away, by going along `retreat`. Gives
 * whether it has to stop for that. One that has passed a request on heeds only a clearly greater
 * one, so none goes round in a circle. */
static bool ask_for_room(ContactGraph *graph, const ContactNode *from, const ContactEdge *edge,
                         float clearance, vec3s retreat) {
    ContactNode *node = edge->to;
    Yield *yield = &node->yield;
    /* An overlap is not counted, or a request would grow as it was passed on. */
    float distance = clearance - glm_max(edge->separation, 0);
    float band = WAITING_BAND * clearance_of(node->motor);
    if (node->pace == 0 || distance < -band || edge->separation > MAX_YIELD_REACH) return false;
    if (yield->claimant && (yield->claimant != from->yield.claimant ||
                            (!yield->queued && distance < yield->distance + band / 2)))
        return false;
    if (!yield->queued) {
        if (yield->visits == MAX_VISITS) return false;
        yield->visits++;
        graph->out_of_memory |= !array_push(&graph->queue, node);
    }
    yield->queued = true;
    yield->claimant = from->yield.claimant;
    yield->distance = glm_max(yield->distance, distance);
    if (is_leading(node->heading, edge->direction)) return false;
    yield->retreat = vec3_add_scaled(yield->retreat, retreat, glm_max(distance, 0));
    return yield->stops = true;
}

/* Away from a walker, and off its path: to the side that the other is already on, or else so that
 * each keeps to its right. */
static vec3s out_of_path(const ContactNode *walker, const ContactEdge *edge) {
    vec3s left = glms_vec3_cross(walk_up(walker->motor), walker->heading);
    float side = glms_vec3_dot(edge->direction, left) < -ON_PATH ? -1 : 1;
    float ahead = glm_max(glms_vec3_dot(edge->direction, walker->heading), 0);
    vec3s direction = vec3_add_scaled(edge->direction, left, side * ahead);
    return vec3_unit_or(vec3_add_scaled(direction, edge->to->heading, -BACKWARD_BIAS),
                        edge->direction);
}

/* For one that goes on walking. Gives whether anyone has to stop for it. */
static bool clear_path(ContactGraph *graph, ContactNode *walker, float clearance) {
    const Motor *motor = walker->motor;
    vec3s course = vec3_unit_or(motor_relative_velocity(motor), glms_vec3_zero());
    bool any = false;
    EACH_EDGE(edge, graph, walker) {
        if (motor->stall_time > 0 || glms_vec3_dot(edge->direction, course) > BEHIND)
            any |= ask_for_room(graph, walker, edge, clearance, out_of_path(walker, edge));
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
        float in_use = glm_clamp(edge->separation, 0, SKIN + 2 * step);
        float backward = glm_max(-glms_vec3_dot(edge->to->heading, edge->direction), 0);
        vec3s right = glms_vec3_cross(edge->to->heading, up);
        ask_for_room(graph, node, edge, node->yield.distance + in_use,
                     vec3_add_scaled(edge->direction, right, backward));
    }
}

/* Breadth first: whoever must make room asks the same of the next, which is priority inheritance.
 * Gives whether anyone has to stop. */
static bool yield_to(ContactGraph *graph, ContactNode *walker) {
    graph->queue.count = 0;
    walker->yield = (Yield){.distance = INFINITY, .claimant = walker->motor};
    bool any = clear_path(graph, walker, clearance_of(walker->motor));
    for (size_t i = 0; i < graph->queue.count; i++) {
        ContactNode *node = graph->queue.items[i];
        node->yield.queued = false;
        if (node->yield.distance <= 0) continue;
        if (node->yield.stops)
            clear_retreat(graph, node);
        else
            any |= clear_path(graph, node, node->yield.distance);
    }
    if (any) return true;
    /* It has asked nothing of them, so each is free to make a claim of its own. */
    walker->yield = (Yield){0};
    for (size_t i = 0; i < graph->queue.count; i++) graph->queue.items[i]->yield = (Yield){0};
    return false;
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
    if (!may_claim(graph, node) || !yield_to(graph, node)) return false;
    node->motor->stall_time = 0;
    return true;
}

static bool keeps_right_of_way(ContactGraph *graph, ContactNode *node) {
    if (node->motor->stall_time < TURN_TIME)
        return yield_to(graph, node) || faces_oncoming(graph, node);
    node->motor->claim_cooldown = CLAIM_COOLDOWN;
    return false;
}

static bool has_right_of_way(ContactGraph *graph, Motor *motor) {
    if (motor->claim_cooldown > 0) {
        motor->claim_cooldown = glm_max(motor->claim_cooldown - (float)graph->scene.dt, 0);
        motor->stall_time = 0;
        return false;
    }
    ContactNode *node = contact_graph_node(graph, motor);
    if (node->pace == 0 || node->yield.claimant) return false;
    return motor->right_of_way_time > 0 ? keeps_right_of_way(graph, node)
                                        : takes_right_of_way(graph, node);
}

void yield_propagate(ContactGraph *graph, Motor **motors, size_t count) {
    if (count > 1) qsort(motors, count, sizeof(Motor *), compare_priority);
    for (size_t i = 0; i < count; i++) {
        float *time = &motors[i]->right_of_way_time;
        *time = has_right_of_way(graph, motors[i]) ? *time + (float)graph->scene.dt : 0;
    }
}

void yield_apply(const ContactGraph *graph, const ContactNode *node) {
    Motor *motor = node->motor;
    if (!node->yield.stops) return;
    vec3s up = walk_up(motor);
    vec3s direction = vec3_unit_or(vec3_flatten(node->yield.retreat, up), glms_vec3_zero());
    if (motor_grounded(motor)) direction = velocity_along(direction, motor->ground.normal, up);
    float speed = node->yield.distance / glm_max(RETREAT_TIME, (float)graph->scene.dt);
    speed = glm_min(speed, glm_min(node->pace, MAX_RETREAT_SPEED));
    motor->velocity = vec3_add_scaled(motor->drift, direction, speed);
    motor->velocity_given = motor->gives_way = true;
    motor->stall_time = 0;
}
