/* A pose as warping and IK see it: joints in the model's frame, which is the character's own.
 *
 * A joint's matrix is found when it is first read, and moving a joint costs only as much as the
 * joints under it that have been read. So a stage pays for the joints that it uses, however large
 * the rig is, and model_pose_finish does the rest in one pass. */
#pragma once

#include "animation/pose/kernels.h"
#include "math/vec3a.h"

#include <string.h>

/* Only `skeleton` is for stages to read. */
typedef struct ModelPose {
    const Skeleton *skeleton;
    const PoseKernels *kernels;
    JointMatrices matrices; /* in the model's frame where resolved, and elsewhere in the parent's */
    mat4s origin;           /* the parent of the joints that have none */
    uint64_t resolved[JOINT_SET_WORDS]; /* it holds the ancestors of each joint that it holds */
} ModelPose;

/* `matrices` has each joint's matrix relative to its parent, and is changed in place. */
void model_pose_begin(ModelPose *pose, const Skeleton *skeleton, JointMatrices matrices);

/* Begins with the rest pose. `matrices` has room for every joint. */
void model_pose_begin_at_rest(ModelPose *pose, const Skeleton *skeleton, mat4s *matrices);

/* Leaves every joint's matrix in the model's frame. */
void model_pose_finish(ModelPose *pose);

/* Finds the matrices of a joint and of its ancestors. The functions below do so as they need. */
void model_pose_resolve(ModelPose *pose, int32_t joint);

/* Likewise, and sooner than one by one, for a set that holds their ancestors too. */
void model_pose_resolve_set(ModelPose *pose, const uint64_t *joints);

/* Its sixteen numbers, until the pose is next changed. */
static inline const float *model_pose_numbers(ModelPose *pose, int32_t joint) {
    if (joint == NO_JOINT) return pose->origin.raw[0];
    if (!joint_set_has(pose->resolved, joint)) model_pose_resolve(pose, joint);
    return joint_matrix_at(pose->matrices, (size_t)joint);
}

/* It includes the scale of the joint and of its ancestors. */
static inline mat4s model_pose_matrix(ModelPose *pose, int32_t joint) {
    mat4s matrix;
    memcpy(&matrix, model_pose_numbers(pose, joint), sizeof matrix);
    return matrix;
}

static inline Vec3A model_pose_point(ModelPose *pose, int32_t joint) {
    return vec3a_load(model_pose_numbers(pose, joint) + 12);
}

static inline vec3s model_pose_position(ModelPose *pose, int32_t joint) {
    return float4_to_vec3(model_pose_point(pose, joint));
}

/* A vector in the joint's own frame, in the model's. It is scaled as the joint is. */
static inline Vec3A model_pose_vector(ModelPose *pose, int32_t joint, vec3s local) {
    const float *axes = model_pose_numbers(pose, joint);
    return float4_load(axes) * local.x + float4_load(axes + 4) * local.y +
           float4_load(axes + 8) * local.z;
}

/* Dearer than those above, as it takes the scale out. */
versors model_pose_rotation(ModelPose *pose, int32_t joint);

/* Once its first three columns are set: makes it take `from` to `to`. */
static inline void subtree_change_place(SubtreeChange *change, Vec3A from, Vec3A to) {
    change->columns[W] = to + (Float4){0, 0, 0, 1} - vec3a_transform(change->columns, from);
}

/* Turns about `from`, by a quaternion of unit length, and takes that to `to`. */
static inline SubtreeChange subtree_change_of(int32_t top, QuatA turn, Vec3A from, Vec3A to) {
    SubtreeChange change;
    change.top = top;
    quata_to_columns(turn, change.columns);
    subtree_change_place(&change, from, to);
    return change;
}

/* Each joint is changed once, by the change whose top is nearest above it. */
void model_pose_change(ModelPose *pose, const SubtreeChange *changes, size_t count);

/* Turns a joint and all below it about a point, and then shifts them. NO_JOINT is above all. */
void model_pose_move(ModelPose *pose, int32_t joint, versors turn, vec3s pivot, vec3s shift);

/* Turns a joint and all below it about the joint. `turn` is in the model's frame. */
void model_pose_turn(ModelPose *pose, int32_t joint, versors turn);

/* Gives a joint another matrix. All below it keep their places relative to it. */
void model_pose_set_matrix(ModelPose *pose, int32_t joint, mat4s matrix);
