#include "animation/pose/model_pose.h"

/* The first is cleared apart, as most rigs have no more, and it needs no call. */
static void clear_set(uint64_t *set, size_t words) {
    set[0] = 0;
    if (words > 1) memset(set + 1, 0, (words - 1) * sizeof *set);
}

void model_pose_begin(ModelPose *pose, const Skeleton *skeleton, JointMatrices matrices) {
    pose->skeleton = skeleton;
    pose->kernels = pose_kernels();
    pose->matrices = matrices;
    pose->origin = GLMS_MAT4_IDENTITY;
    clear_set(pose->resolved, joint_set_words(skeleton));
}

void model_pose_begin_at_rest(ModelPose *pose, const Skeleton *skeleton, mat4s *matrices) {
    for (size_t i = 0; i < skeleton->count; i++)
        matrices[i] = transform_matrix(&skeleton->items[i].rest);
    model_pose_begin(pose, skeleton, joint_matrices_of(matrices));
}

void model_pose_resolve_set(ModelPose *pose, const uint64_t *joints) {
    size_t words = joint_set_words(pose->skeleton);
    uint64_t added[JOINT_SET_WORDS];
    for (size_t i = 0; i < words; i++) {
        added[i] = joints[i] & ~pose->resolved[i];
        pose->resolved[i] |= joints[i];
    }
    pose->kernels->model_space(pose->skeleton->items, &pose->origin, added, words, pose->matrices);
}

void model_pose_resolve(ModelPose *pose, int32_t joint) {
    uint64_t chain[JOINT_SET_WORDS];
    clear_set(chain, joint_set_words(pose->skeleton));
    joint_set_add_chain(chain, pose->skeleton, joint);
    model_pose_resolve_set(pose, chain);
}

void model_pose_finish(ModelPose *pose) {
    size_t count = pose->skeleton->count, words = joint_set_words(pose->skeleton);
    uint64_t all[JOINT_SET_WORDS];
    for (size_t i = 0; i < words; i++)
        all[i] = count - 64 * i >= 64 ? UINT64_MAX : ((uint64_t)1 << count % 64) - 1;
    model_pose_resolve_set(pose, all);
}

versors model_pose_rotation(ModelPose *pose, int32_t joint) {
    return transform_from_matrix(model_pose_matrix(pose, joint)).rotation;
}

/* Those that are not resolved follow their parents when they are. */
void model_pose_change(ModelPose *pose, const SubtreeChange *changes, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (changes[i].top != NO_JOINT && !joint_set_has(pose->resolved, changes[i].top))
            model_pose_resolve(pose, changes[i].top);
    pose->kernels->transform(pose->skeleton->items, &pose->origin, changes, count, pose->resolved,
                             joint_set_words(pose->skeleton), pose->matrices);
}

void model_pose_move(ModelPose *pose, int32_t joint, versors turn, vec3s pivot, vec3s shift) {
    SubtreeChange change = subtree_change_of(joint, float4_normalize(quata_of(turn)),
                                             float4_of(pivot), float4_of(pivot) + float4_of(shift));
    model_pose_change(pose, &change, 1);
}

void model_pose_turn(ModelPose *pose, int32_t joint, versors turn) {
    model_pose_move(pose, joint, turn, model_pose_position(pose, joint), glms_vec3_zero());
}

void model_pose_set_matrix(ModelPose *pose, int32_t joint, mat4s matrix) {
    mat4s old = model_pose_matrix(pose, joint);
    /* What is under a joint of no size has no place relative to it. */
    if (isnormal(glms_mat4_det(old))) {
        mat4s product = glms_mat4_mul(matrix, glms_mat4_inv(old));
        SubtreeChange change = {.top = joint};
        memcpy(change.columns, &product, sizeof change.columns);
        model_pose_change(pose, &change, 1);
    }
    memcpy(joint_matrix_at(pose->matrices, (size_t)joint), &matrix, sizeof matrix);
}
