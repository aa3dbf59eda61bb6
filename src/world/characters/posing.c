#include "world/characters/posing.h"

#include "animation/pose/pose.h"
#include "world/characters/posing_legs.h"
#include "world/characters/posing_ragdoll.h"

/* The stages that work in the model's frame, in order. */
static void warp_and_solve(const PoseFrame *frame) {
    pose_place_feet(frame);
    if (frame->character->ragdoll) pose_follow_ragdoll(frame);
}

static void run_stages(const World *world, Character *character, Pose placement, float lag,
                       bool is_drawn, mat4s *joints) {
    const Animator *animator = character->animation->animator;
    PoseMotion motion, *wanted = is_drawn && animator->ik ? &motion : NULL;
    ModelPose pose;
    float clip_lag = ragdoll_holds_animator(character->ragdoll) ? 0 : lag;
    playback_pose(&character->animation->playback, animator, clip_lag, (float)world->dt, joints,
                  wanted);
    model_pose_begin(&pose, &animator->rig->skeleton, joints);
    warp_and_solve(
        &(PoseFrame){world, character, animator, placement, lag, is_drawn, &pose, wanted});
    model_pose_finish(&pose);
}

void character_pose(const World *world, Character *character, Point position, versors rotation,
                    float lag, mat4s *joints) {
    run_stages(world, character, (Pose){position, rotation}, lag, true, joints);
}

void character_pose_undrawn(const World *world, Character *character, float lag, mat4s *joints) {
    run_stages(world, character, motor_pose(&character->motor), lag, false, joints);
}

GaitStatus character_joint(World *world, Character *character, const char *name, bool is_drawn,
                           Pose *out) {
    if (!character->animation)
        return world_fail(world, GAIT_BAD_VALUE, "this character has no rig");
    const Skeleton *skeleton = character_skeleton(character);
    int32_t index = rig_find_joint(character->animation->animator->rig, name);
    if (index == NO_JOINT) {
        Suggestion suggestion = {.word = name};
        for (size_t i = 0; i < skeleton->count; i++)
            suggestion_consider(&suggestion, skeleton->items[i].name);
        return world_fail_unknown(world, "joint", &suggestion);
    }
    Pose pose = motor_pose(&character->motor);
    mat4s joints[skeleton->count];
    run_stages(world, character, pose, 0, is_drawn, joints);
    Transform joint = transform_from_matrix(joints[index]);
    *out = (Pose){pose_to_world(&pose, point_from_vec3(joint.translation)),
                  glms_quat_mul(pose.rotation, joint.rotation)};
    return GAIT_OK;
}
