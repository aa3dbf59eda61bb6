#include "physics/ragdolls.h"

#include "math/exact.h"
#include "math/rotation.h"
#include "physics/islands.h"
#include "world/ragdoll/anatomy.h"

#include <xxhash.h>

/* As for any island with several joints. */
#define MIN_SUBSTEPS_A_SECOND 240

/* In metres. A part that a sweep stops falls behind the others by up to a substep's travel, and its
 * joint then shows the gap. */
#define MAX_SUBSTEP_TRAVEL 0.03f

/* In metres: how far away a body may be that strikes a resting ragdoll within a tick. */
#define WAKE_DISTANCE 2

#define REST_SPEED 0.06f /* m/s: the root of the mean square over its mass */

/* Cloth grips better than an ordinary prop does. Joints resist a little, in N·m for each kilogram
 * of the part, or limbs would swing for long. */
#define PART_FRICTION 1.5f
#define JOINT_FRICTION 0.3f
#define SPIN_DAMPING 1.0f

/* A part's velocities are in its character's own seconds, and the solver's are in the world's. */
static float time_scale_of(const Character *character) {
    return (float)character->motor.time_scale;
}

static vec3s gravity_of(const World *world, const Character *character) {
    const Motor *motor = &character->motor;
    float falling = glms_vec3_dot(ragdoll_velocity(character->ragdoll), motor->gravity_direction);
    bool pulls = motor->params.use_gravity && falling < motor->params.terminal_speed;
    float scale = motor->params.gravity_scale * time_scale_of(character) * time_scale_of(character);
    return glms_vec3_scale(motor->gravity_direction, pulls ? world->state.gravity * scale : 0);
}

static ActiveRagdoll measure(const World *world, Character *character) {
    const Ragdoll *ragdoll = character->ragdoll;
    Point position = character->motor.position;
    ActiveRagdoll active = {character, .origin = cell_of(position)};
    active.gravity = gravity_of(world, character);
    active.bounds = bounds_around(point_add(position, ragdoll->parts[0].center), glms_vec3_zero());
    for (const RagdollPart *part = ragdoll->parts; part < ragdoll->parts + ragdoll->count; part++) {
        float extent = part->half_length + part->radius;
        active.bounds =
            bounds_merge(active.bounds, bounds_around(point_add(position, part->center),
                                                      glms_vec3_fill(extent + CONTACT_MARGIN)));
        active.speed = glm_max(active.speed, glms_vec3_norm(part->velocity) +
                                                 glms_vec3_norm(part->spin) * extent);
    }
    active.speed *= time_scale_of(character);
    active.speed += glms_vec3_norm(active.gravity) * (float)world->dt;
    return active;
}

typedef struct Survey {
    const World *world;
    ActiveRagdoll *active;
    uint64_t hash; /* a sum, as bodies are visited in no fixed order */
    bool has_motion;
} Survey;

static void note_body(const Body *body, void *context) {
    Survey *survey = context;
    const Bounds *own = &survey->active->bounds;
    if (body->trigger) return;
    Velocities moves = obstacle_velocities(survey->world, body);
    if (body_is_prop(body))
        moves = (Velocities){body->velocity,
                             glms_vec3_scale(body->angular_velocity, (float)RADIANS_PER_DEGREE)};
    float speed = fastest_point(body, moves.linear, moves.spin);
    Bounds reach = bounds_grown(*space_body_bounds(body), speed * survey->world->dt);
    if (!bounds_touch(&reach, own)) return;
    survey->has_motion |= speed > 0 || !vec3_is_zero(body->conveyor);
    survey->active->struck_at = glm_max(survey->active->struck_at, speed);
    const Point at = body->pose.position;
    const versors turn = body->pose.rotation;
    const double facts[] = {at.x,
                            at.y,
                            at.z,
                            turn.x,
                            turn.y,
                            turn.z,
                            body->half_size.x,
                            body->half_size.y,
                            body->half_size.z,
                            body->radius,
                            body->height,
                            body->friction,
                            body->one_way,
                            motor_meets(&survey->active->character->motor, body)};
    survey->hash += XXH3_64bits_withSeed(facts, sizeof facts, body->id);
}

/* One that is at rest is left alone until what it lies among moves or changes. */
static bool is_disturbed(const World *world, ActiveRagdoll *active) {
    Ragdoll *ragdoll = active->character->ragdoll;
    Survey survey = {world, active, XXH3_64bits(&active->gravity, sizeof active->gravity), false};
    space_visit_bodies(world->space, bounds_grown(active->bounds, WAKE_DISTANCE), note_body,
                       &survey);
    bool has_changed = survey.hash != ragdoll->surroundings;
    ragdoll->surroundings = survey.hash;
    return has_changed || survey.has_motion || !ragdoll_is_resting(ragdoll);
}

/* Those that a moving one can reach take part too. */
static void include_reached(Simulation *simulation) {
    ActiveRagdoll *all = simulation->ragdolls.items, *end = all + simulation->ragdolls.count;
    for (const ActiveRagdoll *mover = all; mover < end; mover++) {
        if (ragdoll_is_resting(mover->character->ragdoll)) continue;
        for (ActiveRagdoll *other = all; other < end; other++)
            if (!other->is_pending && bounds_touch(&mover->bounds, &other->bounds))
                other->is_pending = true;
    }
}

static void keep_still(Ragdoll *ragdoll) {
    for (int i = 0; i < ragdoll->count; i++)
        ragdoll->parts[i].velocity = ragdoll->parts[i].spin = glms_vec3_zero();
}

void ragdolls_find(Simulation *simulation) {
    World *world = simulation->world;
    simulation->ragdolls.count = 0;
    for (size_t i = 0, count = world->has_ragdolls ? world_stepped_count(world) : 0; i < count;
         i++) {
        Character *character = world_stepped_at(world, i);
        if (!ragdoll_is_limp(character->ragdoll) || character->clock.stopped) continue;
        ActiveRagdoll active = measure(world, character);
        active.is_pending = is_disturbed(world, &active);
        /* A limb that is struck or whipped round leaves at up to twice the speed. */
        active.speed = glm_min(glm_max(active.speed, active.struck_at), PROP_MAX_SPEED);
        active.bounds = bounds_grown(active.bounds, 2 * active.speed * world->dt);
        allocated(simulation, array_push(&simulation->ragdolls, active));
    }
    if (!simulation->ragdolls.count) return;
    include_reached(simulation);
    size_t kept = 0;
    double rate = MIN_SUBSTEPS_A_SECOND;
    for (size_t i = 0; i < simulation->ragdolls.count; i++) {
        ActiveRagdoll active = simulation->ragdolls.items[i];
        if (!active.is_pending) {
            keep_still(active.character->ragdoll);
            continue;
        }
        simulation->ragdolls.items[kept++] = active;
        rate = fmax(rate, active.speed / MAX_SUBSTEP_TRAVEL);
    }
    simulation->ragdolls.count = kept;
    simulation->ragdoll_substeps = (uint32_t)fmin(
        ceil(rate * world->state.clock.rate / world->state.tick_rate), SOLVER_MAX_SUBSTEPS);
}

/* Parts that are one or two joints apart overlap in some poses, and limits keep them in place. */
static uint32_t neighbours_before(const Ragdoll *ragdoll, int index) {
    int32_t parent = ragdoll->parts[index].parent;
    uint32_t near = 0;
    for (int other = 0; other < index; other++)
        if (other == parent || other == ragdoll->parts[parent].parent ||
            ragdoll->parts[other].parent == parent)
            near |= 1u << (index - 1 - other);
    return near;
}

static SolverBody describe_part(const Simulation *simulation, const ActiveRagdoll *active,
                                int index) {
    const Motor *motor = &active->character->motor;
    const RagdollPart *part = &active->character->ragdoll->parts[index];
    float mass = part->share * motor->params.mass, scale = time_scale_of(active->character);
    return (SolverBody){
        .shape = SOLVER_CAPSULE,
        .motion = SOLVER_DYNAMIC,
        .half_size = vec3_of(part->radius, part->half_length + part->radius, part->radius),
        .position = point_offset(simulation->origin, point_add(motor->position, part->center)),
        .rotation = part->rotation,
        .velocity = glms_vec3_scale(part->velocity, scale),
        .spin = glms_vec3_scale(part->spin, scale),
        .push = glms_vec3_scale(active->gravity, mass * (float)simulation->world->dt),
        .inertia = glms_vec3_scale(part_inertia(part), mass),
        .inertia_rotation = ROTATION_NONE,
        .mass = mass,
        .friction = PART_FRICTION,
        .angular_damping = SPIN_DAMPING * scale,
        .layer = UINT32_MAX,
        .collides_with = motor->params.use_collision ? motor->params.solid_layers : 0,
        .is_soft = true,
        .passes = neighbours_before(active->character->ragdoll, index),
    };
}

static SolverJoint describe_joint(const ActiveRagdoll *active, int index) {
    const Ragdoll *ragdoll = active->character->ragdoll;
    const RagdollPart *part = &ragdoll->parts[index];
    JointLimits limits = part_limits(ragdoll, part);
    const float unit = (float)RADIANS_PER_DEGREE, scale = time_scale_of(active->character);
    return (SolverJoint){
        SOLVER_CONE,
        .bodies = {active->first_body + (uint32_t)part->parent,
                   active->first_body + (uint32_t)index},
        .anchors = {part->pivots[0], part->pivots[1]},
        .frames = {limits.frames[0], limits.frames[1]},
        .min = -limits.twist * unit,
        .max = limits.twist * unit,
        .swing = {limits.bend * unit, limits.side * unit},
        .friction =
            JOINT_FRICTION * part->share * active->character->motor.params.mass * scale * scale,
    };
}

void ragdolls_describe(Simulation *simulation) {
    FOR_EACH_RAGDOLL_IN_BATCH(active, simulation) {
        active->first_body = (uint32_t)simulation->solver_bodies.count;
        for (int i = 0; i < active->character->ragdoll->count; i++) {
            allocated(simulation,
                      array_push(&simulation->solver_bodies, describe_part(simulation, active, i)));
            if (i > 0)
                allocated(simulation,
                          array_push(&simulation->solver_joints, describe_joint(active, i)));
        }
    }
}

/* What its most central part that touches anything lies on, or NULL. */
static const SolverBody *support_of(const SolverStep *step, const ActiveRagdoll *active) {
    uint32_t count = (uint32_t)active->character->ragdoll->count, best = count;
    const SolverBody *support = NULL;
    for (const SolverTouch *touch = step->touches; touch < step->touches + step->touch_count;
         touch++)
        for (int side = 0; side < 2; side++) {
            uint32_t own = touch->bodies[side] - active->first_body, other = touch->bodies[!side];
            if (own < best && other - active->first_body >= count &&
                step->bodies[other].motion != SOLVER_SENSOR)
                best = own, support = &step->bodies[other];
        }
    return support;
}

static bool lies_still(const SolverStep *step, const ActiveRagdoll *active) {
    const Ragdoll *ragdoll = active->character->ragdoll;
    const SolverBody *support = support_of(step, active);
    if (!support) return false;
    vec3s surface = glms_vec3_add(support->velocity, support->conveyor);
    /* The step leaves the position of an obstacle as it was. */
    vec3s middle = support->position;
    if (support->motion == SOLVER_KINEMATIC)
        middle = vec3_add_scaled(middle, support->velocity, step->dt);
    float mean_square = 0;
    for (int i = 0; i < ragdoll->count; i++) {
        const SolverBody *part = &step->bodies[active->first_body + (uint32_t)i];
        vec3s turning = glms_vec3_cross(support->spin, glms_vec3_sub(part->position, middle));
        mean_square += ragdoll->parts[i].share *
                       glms_vec3_distance2(part->velocity, glms_vec3_add(surface, turning));
    }
    float slow = REST_SPEED * time_scale_of(active->character);
    return mean_square < slow * slow;
}

/* One that a hopeless squeeze has made no number stays as it was. */
static void move_ragdoll(const Simulation *simulation, const ActiveRagdoll *active) {
    Ragdoll *ragdoll = active->character->ragdoll;
    RagdollPart parts[RAGDOLL_BONES];
    float scale = time_scale_of(active->character);
    for (int i = 0; i < ragdoll->count; i++) {
        const SolverBody *solved = &simulation->step.bodies[active->first_body + (uint32_t)i];
        parts[i] = ragdoll->parts[i];
        parts[i].center = point_offset(active->character->motor.position,
                                       point_add(simulation->origin, solved->position));
        parts[i].rotation = solved->rotation;
        parts[i].velocity = glms_vec3_divs(solved->velocity, scale);
        parts[i].spin = glms_vec3_divs(solved->spin, scale);
        if (!fields_first_invalid(ragdoll_part_fields, &parts[i])) continue;
        keep_still(ragdoll);
        return;
    }
    memcpy(ragdoll->parts, parts, (size_t)ragdoll->count * sizeof *parts);
    ragdoll->rest_time =
        lies_still(&simulation->step, active)
            ? glm_min(ragdoll->rest_time + simulation->step.dt * scale, RAGDOLL_REST_TIME)
            : 0;
}

void ragdolls_move(Simulation *simulation) {
    FOR_EACH_RAGDOLL_IN_BATCH(active, simulation) move_ragdoll(simulation, active);
}
