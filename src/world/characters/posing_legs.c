#include "world/characters/posing_legs.h"

#define COS_GROUND_LEAN 0.7f /* about 45° */
#define COS_WALL_LEAN 0.5f   /* 60° */

/* The carrier is known only as the tick left it, so the character is wound back on it by its own
 * motion, rather than taken where it is drawn. */
static Pose pose_before(const World *world, const Motor *motor, float lag) {
    return (Pose){point_add(motor->position, glms_vec3_scale(motor->velocity, -lag)),
                  yaw_rotation(motor->frame, motor->yaw - motor->turned * lag / world->dt, 0)};
}

/* A body that leans into stairs still puts its feet down plumb, or they would meet the risers.
 * One that leans further than ground can is on a wall of its own choosing. */
static versors lean_from_vertical(const Motor *motor, versors rotation) {
    vec3s up = vec3_of(0, 1, 0),
          vertical = unrotate(rotation, glms_vec3_negate(motor->gravity_direction));
    float fraction = glm_smoothstep(COS_WALL_LEAN, COS_GROUND_LEAN, vertical.y);
    return rotation_between(vec3_unit_or(glms_vec3_lerp(up, vertical, fraction), up), up,
                            vec3_of(1, 0, 0));
}

static FootGround foot_ground_of(const World *world, const Character *character, Pose drawn,
                                 float lag) {
    const Motor *motor = &character->motor;
    FootGround foot_ground = {
        .space = world->space,
        .filter = {.layers = motor->params.solid_layers,
                   .solids = true,
                   .ignored = motor->ignored_body,
                   .gravity = &motor->gravity_direction},
        .one_way_reach = motor_one_way_reach(world->space, motor),
        .time = (double)character->tick * world->dt - lag,
        .grounded = motor_grounded(motor),
    };
    const Body *ground = foot_ground.grounded ? space_find(world->space, motor->ground.body) : NULL;
    bool carried = ground && ground->moving;
    Pose pose = carried ? pose_before(world, motor, lag) : drawn;
    foot_ground.lean = lean_from_vertical(motor, pose.rotation);
    pose.rotation = glms_quat_mul(pose.rotation, glms_quat_conjugate(foot_ground.lean));
    foot_ground.pose = foot_ground.relative = pose;
    if (ground)
        foot_ground.drift =
            unrotate(pose.rotation, rotate(ground->pose.rotation, ground->conveyor));
    if (!carried) return foot_ground;
    foot_ground.carrier = ground->id;
    foot_ground.relative =
        (Pose){pose_to_local(&ground->pose, pose.position),
               glms_quat_mul(glms_quat_conjugate(ground->pose.rotation), pose.rotation)};
    return foot_ground;
}

void pose_place_feet(const PoseFrame *frame) {
    if (!frame->motion) return;
    Character *character = frame->character;
    Animation *animation = character->animation;
    FootGround ground = foot_ground_of(frame->world, character, frame->placement, frame->lag);
    animation->foot_ik.started &= animation->teleport_count == character->teleport_count;
    animation->teleport_count = character->teleport_count;
    foot_ik_apply(&animation->foot_ik, frame->animator, frame->motion, &ground, frame->pose);
}
