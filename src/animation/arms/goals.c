#include "animation/arms/goals.h"

/* Blends a weight, and gives the fraction by which to blend what goes with it. */
static float rewind_weight(float *weight, float before, float fraction) {
    float share = before == 0 ? 0 : *weight == 0 ? 1 : fraction;
    *weight = glm_lerp(*weight, before, fraction);
    return share;
}

static void rewind_reach(ReachGoal *reach, const ReachGoal *before, float fraction) {
    if (reach->weight == 0 && before->weight == 0) return;
    float share = rewind_weight(&reach->weight, before->weight, fraction);
    reach->point = glms_vec3_lerp(reach->point, before->point, share);
    reach->pull = glm_lerp(reach->pull, before->pull, share);
    share = rewind_weight(&reach->turn_weight, before->turn_weight, fraction);
    if (share > 0) reach->rotation = glms_quat_nlerp(reach->rotation, before->rotation, share);
}

void ik_goals_rewind(IkGoals *goals, const IkGoals *before, float fraction) {
    float share = rewind_weight(&goals->aim.weight, before->aim.weight, fraction);
    goals->aim.yaw = glm_lerp(goals->aim.yaw, before->aim.yaw, share);
    goals->aim.pitch = glm_lerp(goals->aim.pitch, before->aim.pitch, share);
    goals->aim.side = glm_lerp(goals->aim.side, before->aim.side, share);
    share = rewind_weight(&goals->look.weight, before->look.weight, fraction);
    goals->look.point = glms_vec3_lerp(goals->look.point, before->look.point, share);
    for (int i = 0; i < LIMB_COUNT; i++)
        rewind_reach(&goals->reaches[i], &before->reaches[i], fraction);
    goals->planted = glm_lerp(goals->planted, before->planted, fraction);
}
