/* Two-bone inverse kinematics on a pose, for legs and arms. All is in the model's frame. */
#pragma once

#include "animation/pose/model_pose.h"

/* Other joints may lie between these. An `end` that is not under `middle` is moved as if it were.
 */
typedef struct TwoBone {
    int32_t upper, middle, end;
} TwoBone;

typedef struct TwoBoneGoal {
    Vec3A target;   /* of the end */
    Vec3A bend;     /* the way that the middle joint goes from a straight limb, before `swivel` */
    QuatA swivel;   /* turns the whole limb first, and with it the plane that it bends in */
    QuatA end_turn; /* the end keeps the way that it faces, but for this */
} TwoBoneGoal;

/* Metres from the upper joint to the end. */
typedef struct TwoBoneReach {
    float soft; /* up to here the middle joint moves gently; never less than the pose's own */
    float full;
} TwoBoneReach;

/* Of the full length. The middle joint of a limb that is any straighter snaps as its end moves. */
#define TWO_BONE_SOFT_FRACTION 0.97f

TwoBoneReach two_bone_reach(ModelPose *pose, TwoBone limb);

/* Soft IK: the distance to reach for in place of `distance`. It is the same up to `reach.soft`, and
 * then approaches `reach.full`. */
static inline float two_bone_soften(TwoBoneReach reach, float distance) {
    float excess = distance - reach.soft, room = glm_max(reach.full - reach.soft, 0);
    return excess > 0 ? reach.soft + room * excess / (room + excess) : distance;
}

/* Brings the end as near the target as it can reach, in the plane that the limb is bent in. The
 * bones keep their lengths, and a target where the end already is changes nothing. */
void two_bone_solve(ModelPose *pose, TwoBone limb, const TwoBoneGoal *goal);

#define TWO_BONE_CHANGES 3

/* Writes what that would do, with the upper joint moved to `top`, and returns its count. So a body
 * and its limbs can be moved together. */
size_t two_bone_changes(ModelPose *pose, TwoBone limb, Vec3A top, const TwoBoneGoal *goal,
                        SubtreeChange changes[TWO_BONE_CHANGES]);
