#include "physics/sleep.h"

#include "world/objects/bodies.h"
#include "world/objects/props.h"

/* A prop is at rest once no point of it has gone further than this, in metres, for these seconds.
 * Speeds would not do, as those of a heavy stack never quite stop trembling. */
#define REST_DISTANCE 0.004f
#define REST_TIME 0.5f

static float furthest_move(const Body *body, const Pose *from, const Pose *to) {
    versors turn = glms_quat_mul(to->rotation, glms_quat_conjugate(from->rotation));
    return glms_vec3_norm(point_offset(from->position, to->position)) +
           2 * glms_vec3_norm(vec3_of(turn.x, turn.y, turn.z)) * bounding_radius(body);
}

/* In faint gravity, a fall would otherwise be taken for rest. */
static bool is_falling(const World *world, const BodyInfo *info) {
    for (size_t i = 0; i < info->prop->touches.count; i++)
        if (!info->prop->touches.items[i].is_trigger) return false;
    return world->state.gravity * prop_settings(info).gravity_scale != 0 &&
           !map_get(&world->joints, info->id);
}

void sleep_note_pose(Simulation *simulation, const Member *member, const Pose *pose) {
    const World *world = simulation->world;
    PropState *prop = member->info->prop;
    prop->rest_time = glm_min(prop->rest_time + (float)world->dt, REST_TIME);
    if (furthest_move(member->body, &prop->rest, pose) > REST_DISTANCE) {
        prop->rest = *pose;
        prop->rest_time = 0;
    }
    if (prop->rest_time < REST_TIME || is_falling(world, member->info))
        island_of(simulation, member)->stays_awake = true;
}

void sleep_wake(Simulation *simulation, BodyId id) {
    World *world = simulation->world;
    const Body *body = space_find(world->space, id);
    if (!body || !body_is_prop(body)) return;
    BodyInfo *info = world_find_body(world, id);
    if (info->prop) info->prop->rest_time = 0;
    body_mark_dirty(world, info);
    if (!body->sleeping) return;
    BodyMotion motion = {body->pose, body->velocity, body->angular_velocity, .sleeping = false};
    world_defer_failure(world, body_set_motion(world, id, &motion));
}

static void note_prop(const Body *body, void *context) {
    Simulation *simulation = context;
    if (body_is_prop(body) && !array_push(&simulation->to_wake, body->id))
        world_defer_failure(simulation->world, GAIT_NO_MEMORY);
}

void sleep_wake_within(Simulation *simulation, Bounds region) {
    /* Waking a body moves it in the trees that are being searched. */
    simulation->to_wake.count = 0;
    space_visit_bodies(simulation->world->space, region, note_prop, simulation);
    for (size_t i = 0; i < simulation->to_wake.count; i++)
        sleep_wake(simulation, simulation->to_wake.items[i]);
}

void sleep_wake_round(Simulation *simulation, BodyId id) {
    const World *world = simulation->world;
    const Body *body = space_find(world->space, id);
    if (body->layer)
        sleep_wake_within(simulation,
                          bounds_grown(*space_body_bounds(body), SOLVER_CONTACT_DISTANCE));
    FOR_EACH_JOINT (joint, &world->joints, id)
        sleep_wake(simulation, joint->ends[!joint_end_on(joint, id)].body);
    const BodyJoint *own = world_find_body(world, id)->joint;
    for (int end = 0; own && end < 2; end++) sleep_wake(simulation, own->ends[end].body);
    sleep_wake(simulation, id);
}
