#include "world/ragdoll/ragdolls.h"

#include "math/rotation.h"
#include "math/smooth.h"
#include "motor/move/setters.h"
#include "motor/move/tolerances.h"
#include "world/characters/motor_commands.h"
#include "world/characters/play.h"
#include "world/characters/posing.h"
#include "world/objects/props.h"
#include "world/ragdoll/anatomy.h"
#include "world/ragdoll/build.h"
#include "world/ragdoll/standing.h"

/* Seconds: the smoothing time in which the character comes to be under its hips. */
#define OFFSET_SMOOTHING 0.15
#define MIN_OFFSET 1e-4f /* metres */

#define SLACK_RATE                                                                                 \
    120 /* degrees a second by which limits close on a joint that began outside them */

/* In m/s. Faster than this it fades in sooner, as the animator's pose knows nothing of a wall. */
#define FADE_IN_SPEED 4

/* How far from the character a prop may be that was resting on its ragdoll, in metres. */
#define BODY_LENGTH 2

GaitStatus character_can_ragdoll(World *world, const Character *character) {
    if (!character->animation || !character->animation->animator->rig->humanoid.found)
        return world_fail(world, GAIT_REFUSED, "a ragdoll needs a rig that is a humanoid");
    return physics_start(world, "a ragdoll");
}

/* Where feet would rest at its lowest point, straight under its hips; from the character. */
static vec3s foot_point(const Ragdoll *ragdoll, vec3s up) {
    float lowest = INFINITY;
    for (int i = 0; i < ragdoll->count; i++) {
        Capsule capsule = ragdoll_capsule(&ragdoll->parts[i]);
        float end = glm_min(glms_vec3_dot(capsule.a, up), glms_vec3_dot(capsule.b, up));
        lowest = glm_min(lowest, end - capsule.radius);
    }
    return vec3_add_scaled(vec3_flatten(ragdoll_pivot(&ragdoll->parts[0]), up), up, lowest + SKIN);
}

static void turn_parts(Ragdoll *ragdoll, versors turn) {
    for (RagdollPart *part = ragdoll->parts; part < ragdoll->parts + ragdoll->count; part++) {
        part->center = rotate(turn, part->center);
        part->rotation = rotation_normalised(glms_quat_mul(turn, part->rotation));
        part->velocity = rotate(turn, part->velocity);
        part->spin = rotate(turn, part->spin);
    }
}

static void shift_parts(Ragdoll *ragdoll, vec3s shift) {
    for (int i = 0; i < ragdoll->count; i++)
        ragdoll->parts[i].center = glms_vec3_add(ragdoll->parts[i].center, shift);
}

static void accelerate(Ragdoll *ragdoll, RagdollPart *part, vec3s change, vec3s spin) {
    part->velocity = prop_limited(glms_vec3_add(part->velocity, change), PROP_MAX_SPEED);
    part->spin = prop_limited(glms_vec3_add(part->spin, spin), PROP_MAX_SPIN);
    ragdoll->rest_time = 0;
}

static void accelerate_all(Ragdoll *ragdoll, vec3s change) {
    for (int i = 0; i < ragdoll->count; i++)
        accelerate(ragdoll, &ragdoll->parts[i], change, glms_vec3_zero());
}

static GaitStatus build_from_pose(World *world, Character *character, Ragdoll *ragdoll) {
    const Rig *rig = character->animation->animator->rig;
    mat4s *joints = memory_alloc_aligned(_Alignof(mat4s), 2 * rig->skeleton.count * sizeof *joints);
    if (!joints) return GAIT_NO_MEMORY;
    mat4s *earlier = joints + rig->skeleton.count;
    /* How a ragdoll was a tick ago is not state. */
    float dt = (float)character_dt(world, character), lag = character->ragdoll ? 0 : dt;
    GaitStatus status = character_pose_undrawn(world, character, 0, joints);
    if (!status) status = character_pose_undrawn(world, character, lag, earlier);
    if (!status) ragdoll_build(ragdoll, rig, joints, earlier, dt);
    memory_free_aligned(joints);
    if (status) return status;
    turn_parts(ragdoll, motor_pose(&character->motor).rotation);
    for (int i = 0; i < ragdoll->count; i++)
        if (fields_first_invalid(ragdoll_part_fields, &ragdoll->parts[i]))
            return world_fail(world, GAIT_REFUSED, "the rig's '%s' is too far out for a ragdoll",
                              humanoid_joint_name(bone_joint(ragdoll->parts[i].bone)));
    return GAIT_OK;
}

GaitStatus character_start_ragdoll(World *world, Character *character) {
    if (ragdoll_is_limp(character->ragdoll)) return GAIT_OK;
    Motor *motor = &character->motor;
    /* What is left of an earlier one is part of the pose, and must not be faded from. */
    Ragdoll made = {.time = character->ragdoll ? RAGDOLL_FADE_IN : 0, .origin = motor->position};
    GaitStatus status = character_can_ragdoll(world, character);
    if (!status) status = build_from_pose(world, character, &made);
    if (status) return status;
    if (!character->ragdoll) character->ragdoll = memory_alloc(sizeof made);
    if (!character->ragdoll) return GAIT_NO_MEMORY;

    vec3s platform = motor_platform_velocity(motor);
    vec3s velocity = glms_vec3_add(motor_relative_velocity(motor), platform);
    accelerate_all(&made, velocity);
    character_attach(world, character, NIL, false);
    motor_teleport(motor, motor->position, motor->yaw);
    motor_set_velocity(motor, velocity);
    motor_set_platform_velocity(motor, platform);
    made.velocity = motor->velocity;
    made.offset = glms_vec3_negate(foot_point(&made, motor->axes.up));
    *character->ragdoll = made;
    world->has_ragdolls = true;
    character_stop_playing(world, character, NULL);
    return GAIT_OK;
}

static RagdollPart *part_near(Ragdoll *ragdoll, vec3s point) {
    RagdollPart *nearest = ragdoll->parts;
    for (RagdollPart *part = nearest + 1; part < ragdoll->parts + ragdoll->count; part++)
        if (glms_vec3_distance2(part->center, point) < glms_vec3_distance2(nearest->center, point))
            nearest = part;
    return nearest;
}

/* The part that carries the head. */
static RagdollPart *chest_of(Ragdoll *ragdoll) {
    RagdollPart *chest = ragdoll->parts;
    while (chest + 1 < ragdoll->parts + ragdoll->count && chest[1].bone < BONE_HEAD) chest++;
    return chest;
}

GaitStatus character_push_ragdoll(World *world, Character *character, vec3s impulse,
                                  const Point *point) {
    Ragdoll *ragdoll = character->ragdoll;
    if (!ragdoll_is_limp(ragdoll))
        return world_fail(world, GAIT_REFUSED, "the character is not a ragdoll");
    vec3s at = point ? point_offset(character->motor.position, *point) : chest_of(ragdoll)->center;
    RagdollPart *part = part_near(ragdoll, at);
    vec3s arm = prop_limited(glms_vec3_sub(at, part->center), part->half_length + part->radius);
    vec3s change = glms_vec3_divs(impulse, part->share * character->motor.params.mass);
    vec3s torque = unrotate(part->rotation, glms_vec3_cross(arm, change));
    accelerate(ragdoll, part, change,
               rotate(part->rotation, glms_vec3_div(torque, part_inertia(part))));
    return GAIT_OK;
}

const char *character_stop_ragdoll(World *world, Character *character, float fade) {
    Ragdoll *ragdoll = character->ragdoll;
    Motor *motor = &character->motor;
    if (!ragdoll_is_limp(ragdoll)) return NULL;
    /* From its front it gets up facing where its head is, and from its back where its feet are. */
    versors trunk = ragdoll_turn(chest_of(ragdoll));
    vec3s belly = rotate(trunk, vec3_of(0, 0, -1)), spine = rotate(trunk, vec3_of(0, 1, 0));
    float down = -glms_vec3_dot(belly, motor->axes.up);
    vec3s facing = vec3_flatten(vec3_add_scaled(belly, spine, down > 0 ? 1 : -1), motor->axes.up);
    double yaw = yaw_of_direction(motor->frame, vec3_unit_or(facing, motor->axes.forward));

    vec3s platform = motor_platform_velocity(motor);
    Standing standing = ragdoll_find_standing(world, character);
    vec3s shift = point_offset(standing.position, motor->position);
    props_disturb_near(world, motor->position, BODY_LENGTH);
    if (standing.is_far) {
        character_teleport(character, standing.position, yaw);
    } else {
        /* The camera goes on as it was, but no frame is drawn between the two yaws. */
        motor_teleport(motor, standing.position, yaw);
        character->teleport_count++;
        shift_parts(ragdoll, shift);
    }
    if (!standing.on_ground && !standing.is_far) {
        motor_set_velocity(motor, ragdoll_velocity(ragdoll));
        motor_set_platform_velocity(motor, platform);
    }
    turn_parts(ragdoll, glms_quat_conjugate(motor_pose(motor).rotation));
    ragdoll->fade_from = ragdoll_weight(ragdoll, 0);
    ragdoll->getting_up = true, ragdoll->has_before = false;
    ragdoll->time = 0, ragdoll->fade = fade;
    return down > 0 ? "front" : "back";
}

const char *character_ragdoll_state(const Character *character) {
    if (!ragdoll_is_limp(character->ragdoll)) return NULL;
    return ragdoll_is_resting(character->ragdoll) ? "resting" : "moving";
}

size_t character_ragdoll_parts(const Character *character, RagdollCapsule parts[RAGDOLL_BONES]) {
    const Ragdoll *ragdoll = character->ragdoll;
    const Motor *motor = &character->motor;
    size_t count = ragdoll_is_limp(ragdoll) ? (size_t)ragdoll->count : 0;
    for (size_t i = 0; i < count; i++) {
        const RagdollPart *part = &ragdoll->parts[i];
        Capsule capsule = ragdoll_capsule(part);
        parts[i] = (RagdollCapsule){humanoid_joint_name(bone_joint(part->bone)),
                                    point_add(motor->position, capsule.a),
                                    point_add(motor->position, capsule.b),
                                    part->velocity,
                                    part->radius,
                                    part->share * motor->params.mass};
    }
    return count;
}

static void begin_limp_tick(World *world, Character *character) {
    Ragdoll *ragdoll = character->ragdoll;
    Motor *motor = &character->motor;
    float dt = (float)character_dt(world, character);
    if (motor->attached_body || motor->attached_character)
        character_attach(world, character, NIL, false);
    if (!vec3_equal(motor->velocity, ragdoll->velocity))
        accelerate_all(ragdoll, glms_vec3_sub(motor->velocity, ragdoll->velocity));
    ragdoll->before = ragdoll_pose(ragdoll, motor_pose(motor).rotation);
    ragdoll->has_before = true;
    float haste = glm_max(glms_vec3_norm(motor_relative_velocity(motor)) / FADE_IN_SPEED, 1);
    ragdoll->time = glm_min(ragdoll->time + haste * dt, RAGDOLL_FADE_IN);
    /* While the animator shows, it would take the character's drift for a walk. */
    if (ragdoll_holds_animator(ragdoll))
        ragdoll->offset = glms_vec3_norm(ragdoll->offset) < MIN_OFFSET
                              ? glms_vec3_zero()
                              : glms_vec3_scale(ragdoll->offset,
                                                1 - (float)smoothing_factor(OFFSET_SMOOTHING, dt));
    for (int i = 0; i < ragdoll->count; i++)
        ragdoll->parts[i].slack = glm_max(ragdoll->parts[i].slack - SLACK_RATE * dt, 0);
}

void ragdolls_begin_tick(World *world) {
    bool any = world->isolated != NULL;
    for (size_t i = 0, count = world_stepped_count(world); i < count; i++) {
        Character *character = world_stepped_at(world, i);
        Ragdoll *ragdoll = character->ragdoll;
        if (!ragdoll) continue;
        any = true;
        if (character->clock.stopped) continue;
        if (!ragdoll->getting_up) {
            begin_limp_tick(world, character);
        } else if (ragdoll->time < ragdoll->fade) {
            ragdoll->time += (float)character_dt(world, character);
        } else {
            memory_free(ragdoll);
            character->ragdoll = NULL;
        }
    }
    world->has_ragdolls = any;
}

/* The ragdoll has done the colliding, so the motor only goes where it is told. Its parameters are
 * put back after the move, for cameras and scripts to read. */
void ragdolls_lead_motors(World *world) {
    for (size_t i = 0, count = world_stepped_count(world); i < count; i++) {
        Character *character = world_stepped_at(world, i);
        Ragdoll *ragdoll = character->ragdoll;
        Motor *motor = &character->motor;
        if (!ragdoll_is_limp(ragdoll)) continue;
        ragdoll->moved_from = motor->position;
        ragdoll->params = motor->params;
        MotorParams *params = &motor->params;
        params->use_collision = params->use_gravity = params->collide_characters = false;
        params->use_root_motion_position = params->use_root_motion_rotation = false;
        motor_params_changed(motor);
        motor->intent = (MotorIntent){0};
        if (character->clock.stopped) continue;
        vec3s move = glms_vec3_add(foot_point(ragdoll, motor->axes.up), ragdoll->offset);
        if (glms_vec3_norm(move) < MIN_OFFSET) move = glms_vec3_zero();
        vec3s velocity = glms_vec3_divs(move, (float)character_dt(world, character));
        motor_set_relative_velocity(motor, glms_vec3_sub(velocity, motor_platform_velocity(motor)));
    }
}

void ragdolls_end_tick(World *world) {
    for (size_t i = 0, count = world_stepped_count(world); i < count; i++) {
        Character *character = world_stepped_at(world, i);
        Ragdoll *ragdoll = character->ragdoll;
        Motor *motor = &character->motor;
        if (!ragdoll_is_limp(ragdoll)) continue;
        motor->params = ragdoll->params;
        motor_params_changed(motor);
        shift_parts(ragdoll, point_offset(motor->position, ragdoll->moved_from));
        /* An impulse that it is given meanwhile has yet to reach its parts. */
        if (!character->clock.stopped) ragdoll->velocity = motor->velocity;
    }
}
