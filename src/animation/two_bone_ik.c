#include "animation/two_bone_ik.h"

#include "math/rotation.h"

/* Short of straight, where a knee would snap. */
#define MAX_STRETCH 0.995f

float leg_max_length(const Leg *leg, const mat4s *joints) {
    vec3s hip = matrix_position(joints[leg->hip]), knee = matrix_position(joints[leg->knee]);
    vec3s ankle = matrix_position(joints[leg->ankle]);
    float straight = glms_vec3_distance(hip, knee) + glms_vec3_distance(knee, ankle);
    return fmaxf(MAX_STRETCH * straight, glms_vec3_distance(hip, ankle));
}

void joints_move(const Skeleton *skeleton, mat4s *joints, int32_t top, versors turn, vec3s pivot,
                 vec3s shift) {
    mat4s matrix = glms_quat_mat4(turn);
    matrix.col[3] = glms_vec4(glms_vec3_sub(glms_vec3_add(pivot, shift), rotate(turn, pivot)), 1);
    for (int32_t i = top == NO_JOINT ? 0 : top; i < (int32_t)skeleton->count; i++)
        if (top == NO_JOINT || skeleton_is_under(skeleton, i, top))
            joints[i] = glms_mat4_mul(matrix, joints[i]);
}

static vec3s direction(vec3s from, vec3s to) {
    return vec3_unit_or(glms_vec3_sub(to, from), vec3_of(0, -1, 0));
}

/* Turns the joint so that what stands at `end` lies toward `target`, and gives that turn. */
static versors aim(const Skeleton *skeleton, mat4s *joints, int32_t joint, vec3s end,
                   vec3s target) {
    vec3s pivot = matrix_position(joints[joint]);
    versors turn =
        rotation_between(direction(pivot, end), direction(pivot, target), vec3_of(1, 0, 0));
    joints_move(skeleton, joints, joint, turn, pivot, glms_vec3_zero());
    return turn;
}

void leg_solve(const Leg *leg, const Skeleton *skeleton, mat4s *joints, vec3s target,
               versors foot_turn) {
    vec3s hip = matrix_position(joints[leg->hip]), knee = matrix_position(joints[leg->knee]);
    vec3s ankle = matrix_position(joints[leg->ankle]);
    float thigh = glms_vec3_distance(hip, knee), shin = glms_vec3_distance(knee, ankle);
    float span = fminf(glms_vec3_distance(hip, target), leg_max_length(leg, joints));
    span = fmaxf(span, fabsf(thigh - shin) + 1e-4f);

    /* The knee stays on the side that it is on. A straight leg bends forward. */
    vec3s old_line = direction(hip, ankle), line = direction(hip, target);
    vec3s outward = vec3_add_scaled(glms_vec3_sub(knee, hip), vec3_of(0, 0, -1), 1e-4f * thigh);
    outward = vec3_unit_or(vec3_flatten(outward, old_line), vec3_of(0, 1, 0));
    outward = rotate(rotation_between(old_line, line, outward), outward);
    float along = (span * span + thigh * thigh - shin * shin) / (2 * span);
    float out = sqrtf(fmaxf(thigh * thigh - along * along, 0));
    vec3s new_knee = vec3_add_scaled(vec3_add_scaled(hip, line, along), outward, out);

    versors upper = aim(skeleton, joints, leg->hip, knee, new_knee);
    versors lower = aim(skeleton, joints, leg->knee, matrix_position(joints[leg->ankle]),
                        vec3_add_scaled(hip, line, span));
    versors undo = glms_quat_conjugate(glms_quat_mul(lower, upper));
    joints_move(skeleton, joints, leg->ankle, glms_quat_mul(foot_turn, undo),
                matrix_position(joints[leg->ankle]), glms_vec3_zero());
}
