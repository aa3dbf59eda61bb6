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

void model_pose_resolve(ModelPose *pose, int32_t joint) {
    const Joint *joints = pose->skeleton->items;
    size_t words = joint_set_words(pose->skeleton);
    uint64_t chain[JOINT_SET_WORDS];
    clear_set(chain, words);
    for (; joint != NO_JOINT && !joint_set_has(pose->resolved, joint);
         joint = joints[joint].parent) {
        joint_set_add(chain, joint);
        joint_set_add(pose->resolved, joint);
    }
    pose->kernels->model_space(joints, &pose->origin, chain, words, pose->matrices);
}

void model_pose_finish(ModelPose *pose) {
    size_t count = pose->skeleton->count, words = joint_set_words(pose->skeleton);
    uint64_t rest[JOINT_SET_WORDS];
    for (size_t i = 0; i < words; i++) {
        uint64_t all = count - 64 * i >= 64 ? UINT64_MAX : ((uint64_t)1 << count % 64) - 1;
        rest[i] = all & ~pose->resolved[i];
        pose->resolved[i] = all;
    }
    pose->kernels->model_space(pose->skeleton->items, &pose->origin, rest, words, pose->matrices);
}

versors model_pose_rotation(ModelPose *pose, int32_t joint) {
    return transform_from_matrix(model_pose_matrix(pose, joint)).rotation;
}

/* Those that are not resolved follow their parents when they are. */
static void transform_subtree(ModelPose *pose, int32_t top, const Float4 change[4]) {
    const PoseKernels *kernels = pose->kernels;
    size_t words = joint_set_words(pose->skeleton);
    if (top == NO_JOINT) {
        kernels->transform(change, &(uint64_t){1}, 1, joint_matrices_of(&pose->origin));
        kernels->transform(change, pose->resolved, words, pose->matrices);
        return;
    }
    if (!joint_set_has(pose->resolved, top)) model_pose_resolve(pose, top);
    uint64_t subtree[JOINT_SET_WORDS];
    clear_set(subtree, words);
    /* The word that is being filled in is kept apart, so that no joint waits for a store. */
    for (size_t word = (size_t)top / 64; word < words; word++) {
        uint64_t found = word == (size_t)top / 64 ? (uint64_t)1 << top % 64 : 0;
        uint64_t later = found ? pose->resolved[word] & ~(2 * found - 1) : pose->resolved[word];
        for (; later; later &= later - 1) {
            int bit = __builtin_ctzll(later);
            int32_t parent = pose->skeleton->items[64 * word + (size_t)bit].parent;
            if (parent < top) continue;
            uint64_t parents = (size_t)parent / 64 == word ? found : subtree[parent / 64];
            found |= (parents >> parent % 64 & 1) << bit;
        }
        subtree[word] = found;
    }
    kernels->transform(change, subtree, words, pose->matrices);
}

void model_pose_move(ModelPose *pose, int32_t joint, versors turn, vec3s pivot, vec3s shift) {
    float twice = 2 / glm_max(glms_quat_dot(turn, turn), FLT_MIN);
    float x = turn.x, y = turn.y, z = turn.z, w = turn.w;
    Float4 change[4] = {
        (Float4){1, 0, 0, 0} + (Float4){-(y * y + z * z), x * y + w * z, x * z - w * y, 0} * twice,
        (Float4){0, 1, 0, 0} + (Float4){x * y - w * z, -(x * x + z * z), y * z + w * x, 0} * twice,
        (Float4){0, 0, 1, 0} + (Float4){x * z + w * y, y * z - w * x, -(x * x + y * y), 0} * twice,
    };
    change[3] = (Float4){pivot.x + shift.x, pivot.y + shift.y, pivot.z + shift.z, 1} -
                (change[0] * pivot.x + change[1] * pivot.y + change[2] * pivot.z);
    transform_subtree(pose, joint, change);
}

void model_pose_turn(ModelPose *pose, int32_t joint, versors turn) {
    model_pose_move(pose, joint, turn, model_pose_position(pose, joint), glms_vec3_zero());
}

void model_pose_set_matrix(ModelPose *pose, int32_t joint, mat4s matrix) {
    mat4s old = model_pose_matrix(pose, joint);
    /* What is under a joint of no size has no place relative to it. */
    if (isnormal(glms_mat4_det(old))) {
        mat4s change = glms_mat4_mul(matrix, glms_mat4_inv(old));
        Float4 columns[4];
        memcpy(columns, &change, sizeof columns);
        transform_subtree(pose, joint, columns);
    }
    memcpy(joint_matrix_at(pose->matrices, (size_t)joint), &matrix, sizeof matrix);
}
