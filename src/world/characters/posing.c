#include "world/characters/posing.h"

#define COS_GROUND_LEAN 0.7f /* about 45° */
#define COS_WALL_LEAN 0.5f   /* 60° */

/* The carrier is known only as the tick left it, so the character is wound back on it by its own
 * motion, rather than taken where it is drawn. */
static Pose wound_back(const World *world, const Motor *motor, float lag) {
    return (Pose){point_add(motor->position, glms_vec3_scale(motor->velocity, -lag)),
                  yaw_rotation(motor->frame, motor->yaw - motor->turned * lag / world->dt, 0)};
}

/* A body that leans into stairs still puts its feet down plumb, or they would meet the risers.
 * One that leans further than ground can is on a wall of its own choosing. */
static versors lean_from_plumb(const Motor *motor, versors rotation) {
    vec3s up = vec3_of(0, 1, 0),
          plumb = unrotate(rotation, glms_vec3_negate(motor->gravity_direction));
    float share = glm_smoothstep(COS_WALL_LEAN, COS_GROUND_LEAN, plumb.y);
    return rotation_between(vec3_unit_or(glms_vec3_lerp(up, plumb, share), up), up,
                            vec3_of(1, 0, 0));
}

static FootGround support_of(const World *world, const Character *character, Pose drawn,
                             float lag) {
    const Motor *motor = &character->motor;
    FootGround support = {
        .space = world->space,
        .filter = {.layers = motor->params.solid_layers,
                   .solids = true,
                   .ignored = motor->ignored_body,
                   .gravity = &motor->gravity_direction},
        .one_way_reach = motor_one_way_reach(world->space, motor),
        .time = (double)character->tick * world->dt - lag,
        .grounded = motor_grounded(motor),
    };
    const Body *ground = support.grounded ? space_find(world->space, motor->ground.body) : NULL;
    bool carried = ground && ground->moving;
    Pose pose = carried ? wound_back(world, motor, lag) : drawn;
    support.lean = lean_from_plumb(motor, pose.rotation);
    pose.rotation = glms_quat_mul(pose.rotation, glms_quat_conjugate(support.lean));
    support.pose = support.relative = pose;
    if (ground)
        support.drift = unrotate(pose.rotation, rotate(ground->pose.rotation, ground->conveyor));
    if (!carried) return support;
    support.carrier = ground->id;
    support.relative =
        (Pose){pose_to_local(&ground->pose, pose.position),
               glms_quat_mul(glms_quat_conjugate(ground->pose.rotation), pose.rotation)};
    return support;
}

void character_pose(const World *world, Character *character, Point position, versors rotation,
                    float lag, mat4s *joints) {
    Animation *animation = character->animation;
    const Animator *animator = animation->animator;
    PoseIntent intent;
    playback_pose(&animation->playback, animator, lag, (float)world->dt, joints,
                  animator->ik ? &intent : NULL);
    if (!animator->ik) return;
    FootGround support = support_of(world, character, (Pose){position, rotation}, lag);
    animation->foot_ik.started &= animation->teleport_count == character->teleport_count;
    animation->teleport_count = character->teleport_count;
    foot_ik_apply(&animation->foot_ik, animator, &intent, &support, joints);
}

GaitStatus character_joint(World *world, Character *character, const char *name, bool is_drawn,
                           Pose *out) {
    if (!character->animation)
        return world_fail(world, GAIT_BAD_VALUE, "this character has no rig");
    const Skeleton *skeleton = character_skeleton(character);
    int32_t index = skeleton_find(skeleton, name);
    if (index == NO_JOINT) {
        Suggestion suggestion = {.word = name};
        for (size_t i = 0; i < skeleton->count; i++)
            suggestion_consider(&suggestion, skeleton->items[i].name);
        return world_fail_unknown(world, "joint", &suggestion);
    }
    Pose pose = motor_pose(&character->motor);
    mat4s joints[skeleton->count];
    if (is_drawn)
        character_pose(world, character, pose.position, pose.rotation, 0, joints);
    else
        playback_pose(&character->animation->playback, character->animation->animator, 0, 1, joints,
                      NULL);
    Transform joint = transform_from_matrix(joints[index]);
    *out = (Pose){pose_to_world(&pose, point_from_vec3(joint.translation)),
                  glms_quat_mul(pose.rotation, joint.rotation)};
    return GAIT_OK;
}
