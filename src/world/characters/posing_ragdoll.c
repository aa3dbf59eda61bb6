#include "world/characters/posing_ragdoll.h"

#include "math/rotation.h"

static RagdollPose ragdoll_pose_at(const PoseFrame *frame) {
    const Ragdoll *ragdoll = frame->character->ragdoll;
    RagdollPose pose = ragdoll_pose(ragdoll, motor_pose(&frame->character->motor).rotation);
    if (!frame->is_drawn || !ragdoll->has_before) return pose;
    float back = frame->lag / (float)character_dt(frame->world, frame->character);
    pose.hips = glms_vec3_lerp(pose.hips, ragdoll->before.hips, back);
    for (int i = 0; i < ragdoll->count; i++)
        pose.turns[i] = glms_quat_nlerp(pose.turns[i], ragdoll->before.turns[i], back);
    return pose;
}

static versors relative_to(versors parent, versors turn) {
    return glms_quat_mul(glms_quat_conjugate(parent), turn);
}

/* The shorter way between two turns that are far apart can change as one of them moves, and a limb
 * would then jump. This goes by way of the reference pose, as a joint has to. */
static versors blend_within_range(versors from, versors to, float fraction) {
    float start = from.w < 0 ? fraction - 1 : 1 - fraction, end = to.w < 0 ? -fraction : fraction;
    versors mixed;
    for (int i = 0; i < 4; i++) mixed.raw[i] = start * from.raw[i] + end * to.raw[i];
    return rotation_normalised(mixed);
}

void pose_follow_ragdoll(const PoseFrame *frame) {
    const Ragdoll *ragdoll = frame->character->ragdoll;
    const Humanoid *humanoid = &frame->animator->rig->humanoid;
    float weight = ragdoll_weight(ragdoll, frame->lag);
    /* A reload may have changed the rig. */
    if (weight == 0 || !humanoid->found) return;
    RagdollPose limp = ragdoll_pose_at(frame);

    /* Joints are blended against their parents, so that limbs stay within their range. */
    versors animated[RAGDOLL_BONES], blended[RAGDOLL_BONES];
    for (int i = 0; i < ragdoll->count; i++) {
        HumanoidJoint joint = bone_joint(ragdoll->parts[i].bone);
        int32_t parent = ragdoll->parts[i].parent, index = humanoid->joints[joint];
        animated[i] = index == NO_JOINT
                          ? limp.turns[i]
                          : glms_quat_mul(model_pose_rotation(frame->pose, index),
                                          glms_quat_conjugate(humanoid->reference[joint]));
        versors from = i ? relative_to(animated[parent], animated[i]) : animated[i];
        versors to = i ? relative_to(limp.turns[parent], limp.turns[i]) : limp.turns[i];
        blended[i] = ragdoll->getting_up ? blend_within_range(from, to, weight)
                                         : glms_quat_nlerp(from, to, weight);
        if (i) blended[i] = glms_quat_mul(blended[parent], blended[i]);
    }
    for (int i = 0; i < ragdoll->count; i++) {
        HumanoidJoint joint = bone_joint(ragdoll->parts[i].bone);
        int32_t index = humanoid->joints[joint];
        if (index == NO_JOINT) continue;
        versors wanted = glms_quat_mul(blended[i], humanoid->reference[joint]);
        versors turn =
            glms_quat_mul(wanted, glms_quat_conjugate(model_pose_rotation(frame->pose, index)));
        vec3s pivot = model_pose_position(frame->pose, index), shift = glms_vec3_zero();
        if (i == 0) shift = glms_vec3_scale(glms_vec3_sub(limp.hips, pivot), weight);
        model_pose_move(frame->pose, index, rotation_normalised(turn), pivot, shift);
    }
}
