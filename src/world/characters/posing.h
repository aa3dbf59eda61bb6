/* A character as it is drawn: its pose, with its feet on the ground. No tick depends on it. */
#pragma once

#include "animation/pose/kernels.h"
#include "world/state/world.h"

/* Of one that has a rig. */
static inline const Skeleton *character_skeleton(const Character *character) {
    return &character->animation->animator->rig->skeleton;
}

/* A character that has a rig, to be drawn at `placement`. */
typedef struct PoseTask {
    Character *character;
    Pose placement;
    JointMatrices joints; /* where its matrices go; all zero if only the receiver wants them */
} PoseTask;

/* Is given the matrices of one task's joints, in the character's frame. Those of a task with
 * no place of its own are a plain array. It may be called on several threads at once. */
typedef void PoseReceiver(void *context, size_t task, JointMatrices joints);

typedef struct PoseBatch {
    const PoseTask *tasks; /* no two of one character */
    size_t count;
    float lag;             /* seconds behind the last tick */
    PoseReceiver *receive; /* or NULL */
    void *context;
} PoseBatch;

/* Poses characters as they are drawn, on the world's threads if there are enough of them to gain
 * by it, with the same result as on one. Foot IK follows on from each one's previous pose. It fails
 * only for want of memory. */
GaitStatus characters_pose(World *world, const PoseBatch *batch);

/* The same for one character, into a plain array. */
GaitStatus character_pose(World *world, Character *character, Point position, versors rotation,
                          float lag, mat4s *joints);

/* GAIT_BAD_VALUE, with a message, if a character comes twice. */
GaitStatus pose_tasks_check(World *world, const PoseTask *tasks, size_t count);

/* Fails with a message if it has no rig, or none with that joint. */
GaitStatus character_find_joint(World *world, const Character *character, const char *name,
                                int32_t *joint);

/* Where a joint is in the world, from its matrix. */
Pose joint_in_world(Pose placement, JointMatrices joints, int32_t joint);

/* Each joint's matrix in the character's frame as scripts see it, which depends on no frame that
 * was drawn. */
GaitStatus character_pose_undrawn(const World *world, Character *character, float lag,
                                  mat4s *joints);

/* Where a joint is in the world: as the clips have it, or else as it `is_drawn`, after foot IK. */
GaitStatus character_joint(World *world, Character *character, const char *name, bool is_drawn,
                           Pose *out);
