#include "animation/pose/model_pose.h"

#include "math/rotation.h"

#include <string.h>

static bool has_bit(const uint64_t *bits, int32_t joint) {
    return bits[joint / 64] >> joint % 64 & 1;
}

static void set_bit(uint64_t *bits, int32_t joint) { bits[joint / 64] |= 1ull << joint % 64; }

static size_t word_count(const ModelPose *pose) { return (pose->skeleton->count + 63) / 64; }

void model_pose_begin(ModelPose *pose, const Skeleton *skeleton, mat4s *matrices) {
    pose->skeleton = skeleton;
    pose->matrices = matrices;
    pose->origin = glms_mat4_identity();
    memset(pose->resolved, 0, word_count(pose) * sizeof *pose->resolved);
}

void model_pose_begin_at_rest(ModelPose *pose, const Skeleton *skeleton, mat4s *matrices) {
    for (size_t i = 0; i < skeleton->count; i++)
        matrices[i] = transform_matrix(&skeleton->items[i].rest);
    model_pose_begin(pose, skeleton, matrices);
}

static const mat4s *resolve(ModelPose *pose, int32_t joint) {
    if (joint == NO_JOINT) return &pose->origin;
    if (!has_bit(pose->resolved, joint)) {
        const mat4s *parent = resolve(pose, pose->skeleton->items[joint].parent);
        pose->matrices[joint] = glms_mat4_mul(*parent, pose->matrices[joint]);
        set_bit(pose->resolved, joint);
    }
    return &pose->matrices[joint];
}

void model_pose_finish(ModelPose *pose) {
    for (int32_t i = 0; i < (int32_t)pose->skeleton->count; i++) resolve(pose, i);
}

mat4s model_pose_matrix(ModelPose *pose, int32_t joint) { return *resolve(pose, joint); }

vec3s model_pose_position(ModelPose *pose, int32_t joint) {
    return matrix_position(*resolve(pose, joint));
}

vec3s model_pose_vector(ModelPose *pose, int32_t joint, vec3s local) {
    return glms_mat4_mulv3(*resolve(pose, joint), local, 0);
}

versors model_pose_rotation(ModelPose *pose, int32_t joint) {
    return transform_from_matrix(*resolve(pose, joint)).rotation;
}

/* Those that are not resolved follow their parents when they are. */
static void transform_subtree(ModelPose *pose, int32_t top, mat4s change) {
    resolve(pose, top);
    if (top == NO_JOINT) pose->origin = glms_mat4_mul(change, pose->origin);
    for (int32_t i = top == NO_JOINT ? 0 : top; i < (int32_t)pose->skeleton->count; i++)
        if (has_bit(pose->resolved, i) && skeleton_is_under(pose->skeleton, i, top))
            pose->matrices[i] = glms_mat4_mul(change, pose->matrices[i]);
}

void model_pose_move(ModelPose *pose, int32_t joint, versors turn, vec3s pivot, vec3s shift) {
    mat4s change = glms_quat_mat4(turn);
    change.col[3] = glms_vec4(glms_vec3_sub(glms_vec3_add(pivot, shift), rotate(turn, pivot)), 1);
    transform_subtree(pose, joint, change);
}

void model_pose_turn(ModelPose *pose, int32_t joint, versors turn) {
    model_pose_move(pose, joint, turn, model_pose_position(pose, joint), glms_vec3_zero());
}

void model_pose_set_matrix(ModelPose *pose, int32_t joint, mat4s matrix) {
    mat4s old = *resolve(pose, joint);
    /* What is under a joint of no size has no place relative to it. */
    if (isnormal(glms_mat4_det(old)))
        transform_subtree(pose, joint, glms_mat4_mul(matrix, glms_mat4_inv(old)));
    pose->matrices[joint] = matrix;
}
