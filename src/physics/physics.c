#include "physics/physics.h"

#include "math/exact.h"
#include "physics/batch.h"
#include "physics/hulls.h"
#include "physics/islands.h"
#include "physics/loader.h"
#include "physics/ragdolls.h"
#include "physics/sleep.h"
#include "physics/touches.h"
#include "world/objects/bodies.h"
#include "world/objects/props.h"

static GaitStatus start(World *world, const char *what) {
    if (world->simulation) return GAIT_OK;
    Text reason = {0};
    const Solver *solver = solver_load(&reason);
    GaitStatus status = solver ? GAIT_OK : physics_refuse(world, what, text_of(&reason));
    memory_free(reason.items);
    if (status) return status;
    world->simulation = memory_alloc(sizeof(Simulation));
    if (!world->simulation) return GAIT_NO_MEMORY;
    *world->simulation = (Simulation){.world = world, .solver = solver};
    return GAIT_OK;
}

static void destroy(World *world) {
    Simulation *simulation = world->simulation;
    if (!simulation) return;
    hulls_forget(simulation);
    void *blocks[] = {simulation->memory.bytes,
                      simulation->members.items,
                      simulation->order.items,
                      simulation->to_wake.items,
                      simulation->participants.items,
                      simulation->joints.items,
                      simulation->solver_bodies.items,
                      simulation->solver_joints.items,
                      simulation->solver_contacts.items,
                      simulation->touches.items,
                      simulation->prop_touches.items,
                      simulation->ragdolls.items,
                      simulation};
    for (size_t i = 0; i < COUNT_OF(blocks); i++) memory_free(blocks[i]);
}

/* Only the move is taken from the solver's floats. One that would leave the world's bounds, or that
 * a hopeless tangle of joints has made no number, stays where it is. */
static BodyMotion solved_motion(const Participant *participant, const SolverBody *solved) {
    const Pose *before = &participant->body->pose;
    Point move =
        point_subtract(point_from_vec3(solved->position), point_from_vec3(participant->start));
    BodyMotion motion = {{point_sum(before->position, move), solved->rotation},
                         solved->velocity,
                         glms_vec3_scale(solved->spin, (float)DEGREES_PER_RADIAN),
                         .sleeping = false};
    bool is_valid = point_within(motion.pose.position, GAIT_MAX_COORDINATE) &&
                    fabsf(glms_quat_norm(solved->rotation) - 1) < 1e-5f &&
                    point_within(point_from_vec3(motion.velocity), MAX_SPEED) &&
                    point_within(point_from_vec3(motion.angular_velocity), MAX_SPEED);
    return is_valid ? motion : (BodyMotion){.pose = *before};
}

/* A prop that is carried may seem to be at rest, if that is slowly enough. */
static void keep_carried_awake(Simulation *simulation, const uint32_t bodies[2]) {
    for (int side = 0; side < 2 && bodies[0] != SOLVER_WORLD; side++) {
        const Member *member = member_at(simulation, bodies[side]);
        const SolverBody *other = &simulation->step.bodies[bodies[!side]];
        if (member && (other->motion == SOLVER_KINEMATIC || !vec3_is_zero(other->conveyor)))
            island_of(simulation, member)->stays_awake = true;
    }
}

static void move_props(Simulation *simulation) {
    const SolverStep *step = &simulation->step;
    const Participant *participants = simulation->participants.items;
    for (size_t i = 0; i < step->touch_count; i++)
        keep_carried_awake(simulation, step->touches[i].bodies);
    for (size_t i = 0; i < step->joint_count; i++)
        keep_carried_awake(simulation, step->joints[i].bodies);
    for (size_t i = 0; i < simulation->participants.count; i++) {
        if (!participants[i].member) continue;
        BodyMotion motion = solved_motion(&participants[i], &step->bodies[i]);
        sleep_note_pose(simulation, participants[i].member, &motion.pose);
    }
    for (size_t i = 0; i < simulation->participants.count; i++) {
        const Member *member = participants[i].member;
        if (!member) continue;
        BodyMotion motion = island_of(simulation, member)->stays_awake
                                ? solved_motion(&participants[i], &step->bodies[i])
                                : (BodyMotion){member->body->pose, .sleeping = true};
        body_mark_dirty(simulation->world, member->info);
        allocated(simulation, !body_set_motion(simulation->world, member->body->id, &motion));
    }
}

/* Those props, and any ragdolls that have the same origin and substeps. */
static void solve_batch(Simulation *simulation, Point origin, uint32_t substeps,
                        Member *const *members, size_t count) {
    simulation->origin = origin, simulation->substeps = substeps;
    for (size_t i = 0; i < simulation->ragdolls.count; i++) {
        ActiveRagdoll *active = &simulation->ragdolls.items[i];
        active->in_batch = substeps == simulation->ragdoll_substeps &&
                           vec3_is_zero(point_offset(origin, active->origin));
        if (active->in_batch) active->is_pending = false;
    }
    if (!batch_prepare(simulation, members, count)) return;
    while (!simulation->solver->step(&simulation->step, simulation->memory))
        if (!grow_solver_memory(simulation)) return;
    batch_keep_impulses(simulation);
    touches_update(simulation);
    move_props(simulation);
    ragdolls_move(simulation);
}

static GaitStatus step(World *world) {
    Simulation *simulation = world->simulation;
    simulation->out_of_memory = false;
    /* At least half of them are then of no body. */
    if (simulation->hulls.count > 2 * world->bodies.count) hulls_forget(simulation);
    ragdolls_find(simulation);
    islands_find(simulation);
    Member *const *order = simulation->order.items;
    for (size_t first = 0, end = 0; first < simulation->order.count; first = end) {
        while (end < simulation->order.count && !members_compare_batches(order[first], order[end]))
            end++;
        solve_batch(simulation, order[first]->origin, order[first]->substeps, order + first,
                    end - first);
    }
    for (size_t i = 0; i < simulation->ragdolls.count; i++)
        if (simulation->ragdolls.items[i].is_pending)
            solve_batch(simulation, simulation->ragdolls.items[i].origin,
                        simulation->ragdoll_substeps, NULL, 0);
    return simulation->out_of_memory ? GAIT_NO_MEMORY : GAIT_OK;
}

static void note_waits(World *world) {
    for (size_t i = 0, count = space_active_count(world->space); i < count; i++) {
        const Body *body = space_active_at(world->space, i);
        if (body_is_dynamic(body) || !body->moving) continue;
        bool is_still = vec3_is_zero(body->velocity) && vec3_is_zero(body->angular_velocity);
        world_find_body(world, body->id)->waited = is_still ? 0 : 1 - space_body_advance(body);
    }
}

static GaitStatus take_impulses(World *world) {
    Simulation *simulation = world->simulation;
    simulation->out_of_memory = false;
    note_waits(world);
    for (size_t i = 0; i < world->crowd.impulses.count; i++) {
        const BodyImpulse *impulse = &world->crowd.impulses.items[i];
        const Body *body = space_find(world->space, impulse->body);
        if (!body_is_prop(body)) continue;
        BodyInfo *info = world_find_body(world, body->id);
        PropState *prop = prop_of(info, body);
        if (!allocated(simulation, prop)) continue;
        prop->push = impulse->linear;
        prop->angular_push = impulse->angular;
        prop->push_tick = world->state.tick;
        body_mark_dirty(world, info);
        if (impulse->wakes) sleep_wake(simulation, body->id);
    }
    return simulation->out_of_memory ? GAIT_NO_MEMORY : GAIT_OK;
}

static void disturb(World *world, BodyId id) { sleep_wake_round(world->simulation, id); }

static void disturb_near(World *world, Point center, float distance) {
    sleep_wake_within(world->simulation, bounds_around(center, glms_vec3_fill(distance)));
}

const PhysicsHooks jolt_physics = {start, destroy, step, take_impulses, disturb, disturb_near};
