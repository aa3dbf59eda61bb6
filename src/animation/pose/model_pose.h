/* A pose as warping and IK see it: joints in the model's frame, which is the character's own.
 *
 * A joint's matrix is found when it is first read, and moving a joint costs only as much as the
 * joints under it that have been read. So a stage pays for the joints that it uses, however large
 * the rig is, and model_pose_finish does the rest in one pass. */
#pragma once

#include "animation/rig/skeleton.h"

/* Only `skeleton` is for stages to read. */
typedef struct ModelPose {
    const Skeleton *skeleton;
    mat4s *matrices; /* in the model's frame where resolved, and elsewhere in the parent's */
    mat4s origin;    /* the parent of the joints that have none */
    uint64_t resolved[SKELETON_MAX_JOINTS / 64]; /* a bit for each; an ancestor's is set too */
} ModelPose;

/* `matrices` has each joint's matrix relative to its parent, and is changed in place. */
void model_pose_begin(ModelPose *pose, const Skeleton *skeleton, mat4s *matrices);

/* Begins with the rest pose. `matrices` has room for every joint. */
void model_pose_begin_at_rest(ModelPose *pose, const Skeleton *skeleton, mat4s *matrices);

/* Leaves every joint's matrix in the model's frame. */
void model_pose_finish(ModelPose *pose);

/* It includes the scale of the joint and of its ancestors. */
mat4s model_pose_matrix(ModelPose *pose, int32_t joint);
vec3s model_pose_position(ModelPose *pose, int32_t joint);

/* A vector in the joint's own frame, in the model's. It is scaled as the joint is. */
vec3s model_pose_vector(ModelPose *pose, int32_t joint, vec3s local);

/* Dearer than those above, as it takes the scale out. */
versors model_pose_rotation(ModelPose *pose, int32_t joint);

/* Turns a joint and all below it about a point, and then shifts them. NO_JOINT is above all. */
void model_pose_move(ModelPose *pose, int32_t joint, versors turn, vec3s pivot, vec3s shift);

/* Turns a joint and all below it about the joint. `turn` is in the model's frame. */
void model_pose_turn(ModelPose *pose, int32_t joint, versors turn);

/* Gives a joint another matrix. All below it keep their places relative to it. */
void model_pose_set_matrix(ModelPose *pose, int32_t joint, mat4s matrix);
