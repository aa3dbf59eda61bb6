#include "animation/arms/limb.h"

#include "animation/ik/two_bone_ik.h"
#include "math/rotation.h"

void limb_solve(const UpperBody *body, LimbName name, vec3s point, ModelPose *pose) {
    const Limb *limb = &body->limbs[name];
    TwoBone bones = {limb->upper, limb->middle, limb->end};
    vec3s top = model_pose_position(pose, limb->upper), way = glms_vec3_sub(point, top);
    float span = two_bone_soften(two_bone_reach(pose, bones), glms_vec3_norm(way));
    versors before = model_pose_rotation(pose, limb->middle);
    two_bone_solve(
        pose, bones,
        &(TwoBoneGoal){float4_of(glms_vec3_add(top, vec3_no_longer_than(way, span))),
                       float4_of(rotate(model_pose_rotation(pose, limb->upper), limb->bend)),
                       QUATA_NONE, QUATA_NONE});
    if (name > LIMB_HAND_R) return;
    versors after = model_pose_rotation(pose, limb->middle);
    model_pose_turn(pose, limb->end, glms_quat_mul(after, glms_quat_conjugate(before)));
}
