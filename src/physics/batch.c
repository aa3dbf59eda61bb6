#include "physics/batch.h"

#include "math/exact.h"
#include "math/rotation.h"
#include "physics/islands.h"
#include "physics/ragdolls.h"
#include "physics/shapes.h"
#include "world/objects/bodies.h"
#include "world/objects/props.h"

#include <stdlib.h>

_Static_assert(SOLVER_JOINT_IMPULSES == JOINT_IMPULSES, "a joint keeps what the solver gives");

/* In participants, or their count if it is not among them. */
static uint32_t index_of(const Simulation *simulation, BodyId id) {
    const Participant *items = simulation->participants.items;
    size_t count = simulation->participants.count;
    size_t at = LOWER_BOUND(i, count, items[i].body->id < id);
    return (uint32_t)(at < count && items[at].body->id == id ? at : count);
}

static void add_obstacle(const Body *body, void *context) {
    Simulation *simulation = context;
    size_t count = simulation->participants.count;
    bool repeats = count && simulation->participants.items[count - 1].body == body;
    if (!repeats && !(body_is_prop(body) && body_is_stepped(simulation->world, body->id)))
        allocated(simulation, array_push(&simulation->participants, (Participant){.body = body}));
}

/* One whose other body the world lacks holds nothing. */
static void add_joints(Simulation *simulation, BodyId id) {
    const World *world = simulation->world;
    FOR_EACH_JOINT (joint, &world->joints, id) {
        BodyId far_end = joint->ends[!joint_end_on(joint, id)].body;
        const Body *other = space_find(world->space, far_end);
        if (other) add_obstacle(other, simulation);
        if (other || !far_end) allocated(simulation, array_push(&simulation->joints, joint));
    }
}

static int by_body_id(const void *first, const void *second) {
    BodyId a = ((const Participant *)first)->body->id, b = ((const Participant *)second)->body->id;
    return (a > b) - (a < b);
}

static int by_joint_id(const void *first, const void *second) {
    BodyId a = (*(BodyJoint *const *)first)->id, b = (*(BodyJoint *const *)second)->id;
    return (a > b) - (a < b);
}

/* Gives how many are left. */
static size_t sort_unique(void *items, size_t count, size_t size,
                          int (*compare)(const void *, const void *)) {
    if (!count) return 0;
    qsort(items, count, size, compare);
    char *bytes = items, *last = bytes;
    for (const char *item = bytes + size; item < bytes + count * size; item += size)
        if (compare(last, item)) memmove(last += size, item, size);
    return (size_t)(last - bytes) / size + 1;
}

/* Gives all that its props and ragdolls can reach. */
static Bounds gather(Simulation *simulation, Member *const *members, size_t count) {
    Bounds region = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    simulation->participants.count = simulation->joints.count = 0;
    FOR_EACH_RAGDOLL_IN_BATCH(active, simulation) {
        region = bounds_merge(region, active->bounds);
        space_visit_bodies(simulation->world->space, active->bounds, add_obstacle, simulation);
    }
    for (size_t i = 0; i < count; i++) {
        Bounds bounds = member_bounds(simulation, members[i]);
        region = bounds_merge(region, bounds);
        space_visit_bodies(simulation->world->space, bounds, add_obstacle, simulation);
        add_joints(simulation, members[i]->body->id);
    }
    for (size_t i = 0; i < count; i++)
        allocated(simulation, array_push(&simulation->participants,
                                         (Participant){members[i]->body, .member = members[i]}));
    simulation->participants.count =
        sort_unique(simulation->participants.items, simulation->participants.count,
                    sizeof(Participant), by_body_id);
    simulation->joints.count = sort_unique(simulation->joints.items, simulation->joints.count,
                                           sizeof(BodyJoint *), by_joint_id);
    return region;
}

static void describe_prop(World *world, const Member *member, SolverBody *out) {
    const Body *body = member->body;
    PropSettings settings = prop_settings(member->info);
    out->motion = SOLVER_DYNAMIC;
    out->velocity = body->velocity;
    out->spin = glms_vec3_scale(body->angular_velocity, (float)RADIANS_PER_DEGREE);
    out->push = member->push;
    out->angular_push = member->angular_push;
    out->mass = body->mass;
    out->center_of_mass = body->center_of_mass;
    out->inertia = body->inertia;
    out->inertia_rotation = body->inertia_rotation;
    /* Jolt allows for gravity in a bounce, but would take a character's weight for a blow. */
    out->restitution = vec3_is_zero(member->push) ? settings.restitution : 0;
    out->gravity_scale = settings.gravity_scale;
    out->damping = settings.damping;
    out->angular_damping = settings.angular_damping;
    out->collides_with = prop_solid_layers(world, member->info);
}

static void describe_obstacle(const World *world, const Participant *participant, SolverBody *out) {
    const Body *body = participant->body;
    Velocities moves = obstacle_velocities(world, body);
    vec3s arm = rotate(body->settled.rotation, vec3_from_point(participant->anchor));
    out->motion = body->trigger                ? SOLVER_SENSOR
                  : velocities_are_zero(moves) ? SOLVER_FIXED
                                               : SOLVER_KINEMATIC;
    out->velocity = glms_vec3_add(moves.linear, glms_vec3_cross(moves.spin, arm));
    out->spin = moves.spin;
    out->restitution = prop_settings(world_find_body(world, body->id)).restitution;
    out->collides_with = UINT32_MAX;
    out->one_way = body->one_way;
    out->is_level = !body->moving;
}

static SolverBody describe_body(Simulation *simulation, Participant *participant,
                                const Bounds *region) {
    const Body *body = participant->body;
    const Pose *pose = participant->member ? &body->pose : &body->settled;
    SolverBody out = {.rotation = pose->rotation,
                      .conveyor = rotate(pose->rotation, body->conveyor),
                      .friction = body->friction,
                      .layer = body->layer};
    shape_describe(simulation, participant, region, &out);
    participant->start = point_offset(simulation->origin, pose_to_world(pose, participant->anchor));
    out.position = participant->start;
    if (participant->member)
        describe_prop(simulation->world, participant->member, &out);
    else
        describe_obstacle(simulation->world, participant, &out);
    return out;
}

static SolverJoint describe_joint(const Simulation *simulation, const BodyJoint *joint) {
    static const SolverJointKind kinds[] = {
        [JOINT_HINGE] = SOLVER_HINGE, [JOINT_SLIDER] = SOLVER_SLIDER, [JOINT_ROPE] = SOLVER_ROPE};
    double unit = joint->kind == JOINT_HINGE ? RADIANS_PER_DEGREE : 1;
    SolverJoint out = {kinds[joint->kind],
                       .min = (float)(joint->min * unit),
                       .max =
                           joint->kind == JOINT_ROPE ? joint->length : (float)(joint->max * unit),
                       .target = (float)(joint->target * unit),
                       .frequency = (float)(2 * PI * joint->spring),
                       .damping = joint->damping,
                       .collides = joint->collides};
    memcpy(out.impulses, joint->impulses, sizeof out.impulses);
    for (int i = 0; i < 2; i++) {
        const JointEnd *end = &joint->ends[i];
        out.bodies[i] = end->body ? index_of(simulation, end->body) : SOLVER_WORLD;
        Point from =
            end->body ? simulation->participants.items[out.bodies[i]].anchor : simulation->origin;
        out.anchors[i] = point_offset(from, end->anchor);
        out.frames[i] = end->frame;
    }
    return out;
}

static void describe_contacts(Simulation *simulation, uint32_t index) {
    const PropState *prop = simulation->participants.items[index].member->info->prop;
    for (size_t i = 0; i < prop->contacts.count; i++) {
        const PropContact *kept = &prop->contacts.items[i];
        uint32_t other = index_of(simulation, kept->other);
        if (other == simulation->participants.count) continue;
        int side = index > other;
        SolverContact contact = {.triangle = kept->triangle, .impulse = kept->impulse};
        contact.bodies[side] = index, contact.points[side] = kept->point;
        contact.bodies[!side] = other;
        contact.points[!side] = point_offset(simulation->participants.items[other].anchor,
                                             point_from_vec3(kept->other_point));
        allocated(simulation, array_push(&simulation->solver_contacts, contact));
    }
}

bool batch_prepare(Simulation *simulation, Member *const *members, size_t count) {
    Bounds region = gather(simulation, members, count);
    size_t bodies = simulation->participants.count, joints = simulation->joints.count;
    allocated(simulation, array_reserve(&simulation->solver_bodies, bodies) &&
                              array_reserve(&simulation->solver_joints, joints));
    if (simulation->out_of_memory) return false;
    for (size_t i = 0; i < bodies; i++)
        simulation->solver_bodies.items[i] =
            describe_body(simulation, &simulation->participants.items[i], &region);
    for (size_t i = 0; i < joints; i++)
        simulation->solver_joints.items[i] =
            describe_joint(simulation, simulation->joints.items[i]);
    simulation->solver_bodies.count = bodies, simulation->solver_joints.count = joints;
    ragdolls_describe(simulation);
    simulation->solver_contacts.count = 0;
    for (uint32_t i = 0; i < bodies; i++)
        if (simulation->participants.items[i].member) describe_contacts(simulation, i);
    simulation->step = (SolverStep){.dt = (float)simulation->world->dt,
                                    .gravity = simulation->world->state.gravity,
                                    .max_speed = PROP_MAX_SPEED,
                                    .max_spin = PROP_MAX_SPIN,
                                    .substeps = simulation->substeps,
                                    .bodies = simulation->solver_bodies.items,
                                    .joints = simulation->solver_joints.items,
                                    .contacts = simulation->solver_contacts.items,
                                    .body_count = (uint32_t)simulation->solver_bodies.count,
                                    .joint_count = (uint32_t)simulation->solver_joints.count,
                                    .contact_count = (uint32_t)simulation->solver_contacts.count,
                                    .triangles = shape_visit_triangles};
    return !simulation->out_of_memory;
}

/* False for NaN. What is out of range is dropped, or a snapshot of it could not be read. */
static bool impulses_fit(const float *impulses, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!(fabsf(impulses[i]) < MAX_IMPULSE)) return false;
    return true;
}

static void keep_contact(Simulation *simulation, const SolverContact *contact) {
    const Participant *items = simulation->participants.items;
    int side = items[contact->bodies[1]].member != NULL;
    const Participant *other = &items[contact->bodies[!side]];
    const Member *member = items[contact->bodies[side]].member;
    if (!member) return;
    PropState *prop = member->info->prop;
    Point other_point = point_add(other->anchor, contact->points[!side]);
    PropContact kept = {other->body->id, contact->triangle, contact->points[side],
                        vec3_from_point(other_point), contact->impulse};
    if (impulses_fit(kept.impulse.raw, 3) && point_within(other_point, GAIT_MAX_COORDINATE) &&
        point_within(point_from_vec3(kept.point), GAIT_MAX_COORDINATE))
        allocated(simulation, array_push(&prop->contacts, kept));
}

void batch_keep_impulses(Simulation *simulation) {
    const SolverStep *step = &simulation->step;
    for (size_t i = 0; i < simulation->participants.count; i++) {
        const Member *member = simulation->participants.items[i].member;
        if (member) member->info->prop->contacts.count = 0;
    }
    for (size_t i = 0; i < step->contact_count; i++)
        if (are_participants(simulation, step->contacts[i].bodies))
            keep_contact(simulation, &step->contacts[i]);
    for (size_t i = 0; i < simulation->joints.count; i++) {
        BodyJoint *joint = simulation->joints.items[i];
        memcpy(joint->impulses, step->joints[i].impulses, sizeof joint->impulses);
        if (!impulses_fit(joint->impulses, JOINT_IMPULSES))
            memset(joint->impulses, 0, sizeof joint->impulses);
        body_mark_dirty(simulation->world, world_find_body(simulation->world, joint->id));
    }
}
