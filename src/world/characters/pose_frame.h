/* What each stage that warps a character's pose, or does IK on it, is given.
 *
 * Characters are posed on several threads at once. A stage may read all of the world, but writes
 * only to the pose and to what this character's Animation remembers of the frames drawn, and it
 * never calls a script. */
#pragma once

#include "animation/pose/model_pose.h"
#include "animation/pose/pose_motion.h"
#include "world/state/world.h"

typedef struct PoseFrame {
    const World *world;
    Character *character;
    const Animator *animator;
    Pose placement;  /* where in the world the character is being posed */
    float lag;       /* the character's own seconds behind the last tick */
    float world_lag; /* the same in the world's, by which platforms move */
    /* False for character:joint, on which scripts act. A stage then remembers nothing, and uses
     * nothing that it remembers. */
    bool is_drawn;
    ModelPose *pose;
    const PoseMotion *motion; /* NULL unless it is drawn, and its animator has foot IK */
} PoseFrame;
