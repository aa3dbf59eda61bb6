#include "animation/ik/two_bone_ik.h"

#include "math/rotation.h"

/* Short of straight, where a knee would snap. */
#define MAX_STRETCH 0.995f

float leg_max_length(const Leg *leg, ModelPose *pose) {
    vec3s hip = model_pose_position(pose, leg->hip), knee = model_pose_position(pose, leg->knee);
    vec3s ankle = model_pose_position(pose, leg->ankle);
    float straight = glms_vec3_distance(hip, knee) + glms_vec3_distance(knee, ankle);
    return fmaxf(MAX_STRETCH * straight, glms_vec3_distance(hip, ankle));
}

static vec3s direction(vec3s from, vec3s to) {
    return vec3_unit_or(glms_vec3_sub(to, from), vec3_of(0, -1, 0));
}

/* Turns the joint so that what stands at `end` lies toward `target`, and gives that turn. */
static versors aim(ModelPose *pose, int32_t joint, vec3s end, vec3s target) {
    vec3s pivot = model_pose_position(pose, joint);
    versors turn =
        rotation_between(direction(pivot, end), direction(pivot, target), vec3_of(1, 0, 0));
    model_pose_turn(pose, joint, turn);
    return turn;
}

void leg_solve(const Leg *leg, ModelPose *pose, vec3s target, versors foot_turn) {
    vec3s hip = model_pose_position(pose, leg->hip), knee = model_pose_position(pose, leg->knee);
    vec3s ankle = model_pose_position(pose, leg->ankle);
    float thigh = glms_vec3_distance(hip, knee), shin = glms_vec3_distance(knee, ankle);
    float span = fminf(glms_vec3_distance(hip, target), leg_max_length(leg, pose));
    span = fmaxf(span, fabsf(thigh - shin) + 1e-4f);

    /* The knee stays on the side that it is on. A straight leg bends forward. */
    vec3s old_line = direction(hip, ankle), line = direction(hip, target);
    vec3s outward = vec3_add_scaled(glms_vec3_sub(knee, hip), vec3_of(0, 0, -1), 1e-4f * thigh);
    outward = vec3_unit_or(vec3_flatten(outward, old_line), vec3_of(0, 1, 0));
    outward = rotate(rotation_between(old_line, line, outward), outward);
    float along = (span * span + thigh * thigh - shin * shin) / (2 * span);
    float out = sqrtf(fmaxf(thigh * thigh - along * along, 0));
    vec3s new_knee = vec3_add_scaled(vec3_add_scaled(hip, line, along), outward, out);

    versors upper = aim(pose, leg->hip, knee, new_knee);
    versors lower = aim(pose, leg->knee, model_pose_position(pose, leg->ankle),
                        vec3_add_scaled(hip, line, span));
    versors undo = glms_quat_conjugate(glms_quat_mul(lower, upper));
    model_pose_turn(pose, leg->ankle, glms_quat_mul(foot_turn, undo));
}
