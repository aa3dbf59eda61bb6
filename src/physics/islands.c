#include "physics/islands.h"

#include "math/exact.h"
#include "math/rotation.h"
#include "world/objects/props.h"

#include <stdlib.h>

/* In metres. The solver works in floats, from the middle of a cube of this size. They are then as
 * fine as 0.03 mm. */
#define CELL_SIZE 512

/* In m/s², to tell the mass that a force is the weight of. */
#define EARTH_GRAVITY 9.81

bool body_is_stepped(const World *world, BodyId id) {
    for (size_t i = 0; world->isolated && i < world->isolated->bodies.count; i++)
        if (world->isolated->bodies.items[i] == id) return true;
    return !world->isolated;
}

/* As an axis, times the angle in radians. */
static vec3s turn_between(versors from, versors to) {
    if (rotations_equal(from, to)) return glms_vec3_zero();
    versors turn = glms_quat_mul(to, glms_quat_conjugate(from));
    vec3s axis = glms_vec3_scale(vec3_of(turn.x, turn.y, turn.z), turn.w < 0 ? -1 : 1);
    double angle = 2 * exact_atan2(glms_vec3_norm(axis), fabsf(turn.w));
    return glms_vec3_scale(vec3_unit_or(axis, glms_vec3_zero()), (float)angle);
}

Velocities obstacle_velocities(const World *world, const Body *body) {
    if (!body->moving || body_is_prop(body) || !body_is_stepped(world, body->id))
        return (Velocities){0};
    float rate = (float)(world->state.tick_rate / world->state.clock.rate);
    Velocities velocities = {
        glms_vec3_scale(point_offset(body->settled.position, body->pose.position), rate),
        glms_vec3_scale(turn_between(body->settled.rotation, body->pose.rotation), rate)};
    if (body_is_dynamic(body)) return velocities;
    /* Whether it has to wait is known only after props have moved, so it is taken to do as it did.
     */
    float moves = 1 - world_find_body(world, body->id)->waited;
    return (Velocities){vec3_add_scaled(velocities.linear, body->velocity, moves),
                        vec3_add_scaled(velocities.spin, body->angular_velocity,
                                        moves * (float)RADIANS_PER_DEGREE)};
}

float fastest_point(const Body *body, vec3s velocity, vec3s spin) {
    return glm_min(glms_vec3_norm(velocity) + glms_vec3_norm(spin) * bounding_radius(body),
                   PROP_MAX_SPEED);
}

static Member new_member(const World *world, const Body *body, BodyInfo *info) {
    const PropState *prop = info->prop;
    Member member = {body, info, .velocity = body->velocity, .parent = prop->member - 1};
    member.spin = glms_vec3_scale(body->angular_velocity, (float)RADIANS_PER_DEGREE);
    member.island = (Island){.lightest = INFINITY, .bottom = INFINITY, .top = -INFINITY};
    if (prop->push_tick + 1 == world->state.tick)
        member.push = prop->push, member.angular_push = prop->angular_push;
    prop_accelerate(body, member.push, member.angular_push, &member.velocity, &member.spin);
    member.speed = fastest_point(body, member.velocity, member.spin);
    return member;
}

/* Makes it a member, if it is a prop and is not one yet. The result lasts until the next call. */
static Member *enlist(Simulation *simulation, const Body *body) {
    World *world = simulation->world;
    if (!body || !body_is_prop(body) || !body_is_stepped(world, body->id)) return NULL;
    BodyInfo *info = world_find_body(world, body->id);
    PropState *prop = prop_of(info, body);
    size_t count = simulation->members.count;
    if (!allocated(simulation, prop && array_reserve(&simulation->members, count + 1))) return NULL;
    if (!prop->member) {
        prop->member = (uint32_t)++simulation->members.count;
        simulation->members.items[count] = new_member(world, body, info);
    }
    return &simulation->members.items[prop->member - 1];
}

static uint32_t find_root(Member *members, uint32_t index) {
    while (members[index].parent != index)
        index = members[index].parent = members[members[index].parent].parent;
    return index;
}

/* A search for the props near one body, or joined to it. */
typedef struct Search {
    Simulation *simulation;
    const Body *body;
    uint32_t member; /* if that is a prop */
    float speed;     /* if it is not */
} Search;

static void join_island(const Body *body, void *context) {
    const Search *search = context;
    const Member *found = body == search->body ? NULL : enlist(search->simulation, body);
    if (!found) return;
    Member *members = search->simulation->members.items;
    uint32_t a = find_root(members, search->member), b = find_root(members, found->parent);
    if (members[a].body->id < members[b].body->id)
        members[b].parent = a;
    else
        members[a].parent = b;
}

static void strike(const Body *body, void *context) {
    const Search *search = context;
    Member *found = enlist(search->simulation, body);
    if (found) found->speed = glm_max(found->speed, search->speed);
}

static void search_round(Search *search, Bounds bounds, void (*visit)(const Body *, void *)) {
    const World *world = search->simulation->world;
    BodyId id = search->body->id;
    if (search->body->layer) space_visit_bodies(world->space, bounds, visit, search);
    FOR_EACH_JOINT (joint, &world->joints, id)
        visit(space_find(world->space, joint->ends[!joint_end_on(joint, id)].body), search);
}

static Bounds swept_bounds(const World *world, const Body *body, vec3s velocity, vec3s spin) {
    float turning = glm_min(glms_vec3_norm(spin) * (float)world->dt, 1) * bounding_radius(body);
    Bounds bounds = bounds_grown(*space_body_bounds(body), CONTACT_MARGIN + turning);
    for (int axis = 0; axis < 3; axis++) {
        double travel = velocity.raw[axis] * world->dt;
        (travel < 0 ? bounds.low : bounds.high)[axis] += travel;
    }
    return bounds;
}

static void enlist_struck(Simulation *simulation, const Body *body) {
    Velocities moves = obstacle_velocities(simulation->world, body);
    if (velocities_are_zero(moves)) return;
    Search search = {simulation, body, .speed = fastest_point(body, moves.linear, moves.spin)};
    search_round(&search, swept_bounds(simulation->world, body, moves.linear, moves.spin), strike);
}

static double cell_middle(double coordinate) {
    return CELL_SIZE * floor(coordinate / CELL_SIZE + 0.5);
}

Point cell_of(Point at) { return (Point){cell_middle(at.x), cell_middle(at.y), cell_middle(at.z)}; }

typedef struct Reach {
    Simulation *simulation;
    const ActiveRagdoll *ragdoll;
} Reach;

static void reach(const Body *body, void *context) {
    const Reach *search = context;
    Member *found = enlist(search->simulation, body);
    if (!found) return;
    found->speed = glm_max(found->speed, search->ragdoll->speed);
    if (!found->ragdoll) found->ragdoll = search->ragdoll;
}

static void add_to_island(const World *world, const Member *member, Island *island) {
    const Body *body = member->body;
    const Bounds *bounds = space_body_bounds(body);
    float load = glms_vec3_norm(member->push) / (float)(world->dt * EARTH_GRAVITY);
    island->speed = glm_max(island->speed, member->speed);
    island->lightest = glm_min(island->lightest, body->mass);
    island->heaviest = glm_max(island->heaviest, body->mass + load);
    island->bottom = fmin(island->bottom, bounds->low[1]);
    island->top = fmax(island->top, bounds->high[1]);
    island->total_height += 1 + (uint64_t)(1000 * (bounds->high[1] - bounds->low[1]));
    island->prop_count++;
    if (member->ragdoll && (!island->ragdoll || member->ragdoll < island->ragdoll))
        island->ragdoll = member->ragdoll;
    FOR_EACH_JOINT (joint, &world->joints, body->id)
        island->joint_count += joint_end_on(joint, body->id);
}

/* The solver lets a prop give way under a load of many times its own weight, so that a tall stack
 * sways and falls, and a chain of joints trembles. Shorter steps cure that at less cost than more
 * iterations do. Each of these loads is about the greatest that so many steps keep still. */
static uint32_t substeps_for(const World *world, const Island *island) {
    enum { LOAD_FOR_ONE = 5, LOAD_FOR_TWO = 12 };
    double mean_height = (double)island->total_height / 1000 / island->prop_count;
    double layers = fmin((island->top - island->bottom) / mean_height, island->prop_count);
    double load = island->prop_count > 1 ? layers * island->heaviest / island->lightest : 1;
    int at_60_hz = island->joint_count > 1 || load > LOAD_FOR_TWO ? 4 : load > LOAD_FOR_ONE ? 2 : 1;
    return (uint32_t)fmin(ceil(at_60_hz * 60 * world->state.clock.rate / world->state.tick_rate),
                          SOLVER_MAX_SUBSTEPS);
}

int members_compare_batches(const Member *a, const Member *b) {
    if (a->origin.x != b->origin.x) return a->origin.x < b->origin.x ? -1 : 1;
    if (a->origin.y != b->origin.y) return a->origin.y < b->origin.y ? -1 : 1;
    if (a->origin.z != b->origin.z) return a->origin.z < b->origin.z ? -1 : 1;
    return (a->substeps > b->substeps) - (a->substeps < b->substeps);
}

static int by_batch_and_id(const void *first, const void *second) {
    const Member *a = *(Member *const *)first, *b = *(Member *const *)second;
    int order = members_compare_batches(a, b);
    return order ? order : a->body->id < b->body->id ? -1 : 1;
}

static void put_in_order(Simulation *simulation) {
    Member *members = simulation->members.items;
    size_t count = simulation->members.count;
    if (!count || !allocated(simulation, array_reserve(&simulation->order, count))) return;
    for (uint32_t i = 0; i < count; i++) {
        members[i].parent = find_root(members, i);
        add_to_island(simulation->world, &members[i], island_of(simulation, &members[i]));
    }
    for (Member *member = members; member < members + count; member++) {
        const Island *island = island_of(simulation, member);
        member->origin = island->ragdoll ? island->ragdoll->origin
                                         : cell_of(members[member->parent].body->pose.position);
        member->substeps = island->ragdoll ? simulation->ragdoll_substeps
                                           : substeps_for(simulation->world, island);
        simulation->order.items[simulation->order.count++] = member;
    }
    qsort(simulation->order.items, count, sizeof(Member *), by_batch_and_id);
}

void islands_find(Simulation *simulation) {
    const World *world = simulation->world;
    simulation->members.count = simulation->order.count = 0;
    for (size_t i = 0, count = space_active_count(world->space); i < count; i++) {
        const Body *body = space_active_at(world->space, i);
        if (!body_is_prop(body))
            enlist_struck(simulation, body);
        else if (!body->sleeping)
            enlist(simulation, body);
    }
    for (size_t i = 0; i < simulation->ragdolls.count; i++) {
        Reach search = {simulation, &simulation->ragdolls.items[i]};
        space_visit_bodies(world->space, search.ragdoll->bounds, reach, &search);
    }
    for (uint32_t i = 0; i < simulation->members.count; i++) {
        const Member *member = &simulation->members.items[i];
        Search search = {simulation, member->body, .member = i};
        search_round(&search, swept_bounds(world, member->body, member->velocity, member->spin),
                     join_island);
    }
    for (size_t i = 0; i < simulation->members.count; i++)
        simulation->members.items[i].info->prop->member = 0;
    put_in_order(simulation);
}

/* A light body that a heavy one strikes leaves at up to twice that one's speed. */
Bounds member_bounds(const Simulation *simulation, const Member *member) {
    const World *world = simulation->world;
    double fall =
        fabsf(prop_settings(member->info).gravity_scale) * world->state.gravity * world->dt;
    double speed = fmin(2 * island_of(simulation, member)->speed + fall, PROP_MAX_SPEED);
    return bounds_grown(*space_body_bounds(member->body), CONTACT_MARGIN + speed * world->dt);
}
