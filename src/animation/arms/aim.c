#include "animation/arms/aim.h"

#include "animation/arms/angles.h"
#include "animation/arms/limb.h"

/* Of the pitch. The arms and the head make up the rest. */
#define SPINE_SHARE 0.4f

/* Arms that point further off than this many degrees, or that are folded shorter than this fraction
 * of their length, are on their way up or winding up. The clip is left to move those. */
#define AIMED_ERROR 60
#define UNAIMED_ERROR 90
#define AIMED_EXTENSION 0.55f
#define UNAIMED_EXTENSION 0.35f

/* The point between a left joint and a right one that stands for the arms that point. */
static vec3s between(int32_t left, int32_t right, float side, ModelPose *pose) {
    return glms_vec3_lerp(model_pose_position(pose, left), model_pose_position(pose, right),
                          (1 + side) / 2);
}

static vec3s shoulders_of(const UpperBody *body, float side, ModelPose *pose) {
    return between(body->limbs[LIMB_HAND_L].upper, body->limbs[LIMB_HAND_R].upper, side, pose);
}

static vec3s line_of(const UpperBody *body, float side, ModelPose *pose) {
    vec3s hands = between(body->limbs[LIMB_HAND_L].end, body->limbs[LIMB_HAND_R].end, side, pose);
    return glms_vec3_sub(hands, shoulders_of(body, side, pose));
}

/* Each joint takes an equal part. */
static void bend_chain(const JointChain *chain, Angles from, Angles to, ModelPose *pose) {
    Angles done = from;
    for (int i = 0; i < chain->count; i++) {
        Angles next = angles_between(from, to, (float)(i + 1) / (float)chain->count);
        model_pose_turn(pose, chain->joints[i], angles_turn(done, next));
        done = next;
    }
}

/* The hands turn as one about the shoulders, so that both stay on what they hold. */
static void turn_arms(const UpperBody *body, float side, versors turn, ModelPose *pose) {
    vec3s pivot = shoulders_of(body, side, pose);
    for (LimbName arm = LIMB_HAND_L; arm <= LIMB_HAND_R; arm++) {
        vec3s hand = glms_vec3_sub(model_pose_position(pose, body->limbs[arm].end), pivot);
        model_pose_turn(pose, body->limbs[arm].upper, turn);
        limb_solve(body, arm, glms_vec3_add(pivot, rotate(turn, hand)), pose);
    }
}

/* How far off straight ahead the arms point, in so far as they are meant to point there. */
static Angles measure_miss(const UpperBody *body, const AimGoal *goal, ModelPose *pose) {
    vec3s line = line_of(body, goal->side, pose);
    float extension = glms_vec3_norm(line) / body->limbs[LIMB_HAND_R].length;
    float error = (float)degrees_between(line, vec3_of(0, 0, -1));
    /* While the aim fades in or out, most of the miss is the transition's. Correcting that would
     * hurry the arms, so the correction comes last and goes first. */
    float settled = (goal->weight * goal->weight) * (goal->weight * goal->weight);
    float weight = settled * glm_smoothstep(UNAIMED_EXTENSION, AIMED_EXTENSION, extension) *
                   (1 - glm_smoothstep(AIMED_ERROR, UNAIMED_ERROR, error));
    Angles posed = angles_of(line);
    return (Angles){posed.yaw * weight, posed.pitch * weight};
}

void aim_solve(const Animator *animator, const AimGoal *goal, ModelPose *pose) {
    const UpperBody *body = &animator->upper_body;
    const Humanoid *humanoid = &animator->rig->humanoid;
    if (goal->weight == 0 || !humanoid->found) return;
    /* Strafing, leaning and another rig's proportions have all turned the arms already. */
    Angles miss = measure_miss(body, goal, pose), posed = {miss.yaw, 0};
    Angles wanted = {goal->yaw * goal->weight, goal->pitch * goal->weight};
    Angles chest = humanoid->spine.count ? (Angles){wanted.yaw, wanted.pitch * SPINE_SHARE} : posed;
    bend_chain(&humanoid->spine, posed, chest, pose);
    turn_arms(body, goal->side, angles_turn((Angles){chest.yaw, chest.pitch + miss.pitch}, wanted),
              pose);
    Angles neck = humanoid->neck.count ? angles_between(chest, wanted, 0.5f) : chest;
    bend_chain(&humanoid->neck, chest, neck, pose);
    model_pose_turn(pose, humanoid->joints[HUMANOID_HEAD], angles_turn(neck, wanted));
}
