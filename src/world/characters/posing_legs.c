#include "world/characters/posing_legs.h"

#include "math/exact.h"

#define COS_GROUND_TILT 0.7f /* about 45° */
#define COS_WALL_TILT 0.5f   /* 60° */

/* A body that tilts into stairs still puts its feet down plumb, or they would meet the risers.
 * One that tilts further than ground can is on a wall of its own choosing. */
static QuatA tilt_from_vertical(const Motor *motor, QuatA rotation) {
    Vec3A vertical = quata_unrotate(rotation, -float4_of(motor->gravity_direction));
    if (vertical[Y] >= 1) return QUATA_NONE;
    float fraction = glm_smoothstep(COS_WALL_TILT, COS_GROUND_TILT, vertical[Y]);
    return quata_between(vec3a_unit_or(float4_lerp(UP, vertical, fraction), UP), UP,
                         vec3a_of(1, 0, 0));
}

/* The carrier is known only as the tick left it, so a character that is drawn earlier than that is
 * carried on to there. */
static Pose carried_to_tick(const PoseFrame *frame, vec3s belt) {
    const Motor *motor = &frame->character->motor;
    Pose pose = frame->placement;
    if (frame->world_lag == 0) return pose;
    pose.position =
        point_along(pose.position, glms_vec3_sub(motor->carried_velocity, belt), frame->world_lag);
    if (motor->carried_turn != 0)
        pose.rotation =
            glms_quat_mul(pose.rotation,
                          rotation_about(vec3_of(0, 1, 0), -motor->carried_turn * frame->world_lag /
                                                               frame->world->dt));
    return pose;
}

void pose_describe_ground(const PoseFrame *frame, LegInput *input) {
    const World *world = frame->world;
    const Motor *motor = &frame->character->motor;
    bool grounded = motor_grounded(motor);
    const Body *body =
        space_find(world->space, grounded ? motor->ground.body : motor->attached_body);
    bool is_carried = body && body->moving;
    vec3s belt = body && grounded && !vec3_is_zero(body->conveyor)
                     ? rotate(body->pose.rotation, body->conveyor)
                     : glms_vec3_zero();
    Pose pose = is_carried ? carried_to_tick(frame, belt) : frame->placement;
    QuatA rotation = quata_of(pose.rotation), tilt = tilt_from_vertical(motor, rotation);
    bool is_tilted = quata_turns(tilt);
    if (is_tilted) rotation = quata_mul(rotation, quata_conjugate(tilt));
    pose.rotation = quata_to_versors(rotation);
    double dt = character_dt(world, frame->character);
    *input = (LegInput){
        .ground = {.space = world->space,
                   .filter = {.layers = motor->params.solid_layers,
                              .solids = true,
                              .ignored = motor->ignored_body,
                              .gravity = &motor->gravity_direction},
                   .one_way_reach = motor_one_way_reach(world->space, motor),
                   .reach = frame->animator->ik_reach,
                   .step_height = motor->params.step_height,
                   .pose = pose,
                   .carrier = is_carried ? body->id : 0},
        .tilt = tilt,
        .relative = pose,
        .velocity = level_part(quata_unrotate(rotation, float4_of(motor_relative_velocity(motor)))),
        .turn_rate = (float)(motor->turned / dt * RADIANS_PER_DEGREE),
        .time = time_since(world, frame->character, 0) - frame->lag,
        .grounded = grounded,
        .is_tilted = is_tilted,
    };
    if (!vec3_is_zero(motor->carried_velocity) || !vec3_is_zero(belt)) {
        /* The legs count in the character's seconds, and the ground moves in the world's. */
        float pace = (float)(world->dt / dt);
        input->carried_velocity =
            quata_unrotate(rotation, float4_of(motor->carried_velocity) * pace);
        input->drift = quata_unrotate(rotation, float4_of(belt) * pace);
    }
    if (is_carried)
        input->relative =
            (Pose){pose_to_local(&body->pose, pose.position),
                   glms_quat_mul(glms_quat_conjugate(body->pose.rotation), pose.rotation)};
}

void pose_place_feet(const PoseFrame *frame) {
    if (!frame->motion) return;
    Character *character = frame->character;
    Animation *animation = character->animation;
    LegInput input;
    pose_describe_ground(frame, &input);
    animation->foot_ik.started &= animation->teleport_count == character->teleport_count;
    animation->teleport_count = character->teleport_count;
    /* While its time is stopped, its feet go wherever it is carried, as by a conveyor. */
    if (character->clock.stopped) animation->foot_ik.relative = input.relative;
    foot_ik_apply(&animation->foot_ik, frame->animator, frame->motion, &input, frame->pose);
}
