#include "animation/ik/two_bone_ik.h"

#include "math/rotation.h"

/* Metres. A limb that is folded flat has no direction. */
#define MIN_SPAN 1e-4f

/* The middle joint of a limb is on no clear side while it is within this fraction of the upper
 * bone from the line between the ends. */
#define STRAIGHT_FRACTION 0.08f

TwoBoneReach two_bone_reach(ModelPose *pose, TwoBone limb) {
    vec3s upper = model_pose_position(pose, limb.upper), end = model_pose_position(pose, limb.end);
    vec3s middle = model_pose_position(pose, limb.middle);
    float full = glms_vec3_distance(upper, middle) + glms_vec3_distance(middle, end);
    return (TwoBoneReach){glm_max(TWO_BONE_SOFT_FRACTION * full, glms_vec3_distance(upper, end)),
                          full};
}

float two_bone_soften(TwoBoneReach reach, float distance) {
    float excess = distance - reach.soft, room = glm_max(reach.full - reach.soft, 0);
    return excess > 0 ? reach.soft + room * excess / (room + excess) : distance;
}

static versors turn_between(vec3s from, vec3s to) {
    vec3s down = vec3_of(0, -1, 0);
    return rotation_between(vec3_unit_or(from, down), vec3_unit_or(to, down), vec3_of(1, 0, 0));
}

/* The middle joint stays on its side of `line`. Where that is unclear, it goes the way of `bend`
 * by as much as it has to move. */
static vec3s bent_upper_bone(vec3s bone, float lower_length, vec3s line, float span, vec3s bend) {
    float length = glms_vec3_norm(bone);
    float along = (span * span + length * length - lower_length * lower_length) / (2 * span);
    float out = sqrtf(glm_max(length * length - along * along, 0));
    vec3s outward = vec3_flatten(bone, line);
    float was_out = glms_vec3_norm(outward);
    float doubt = glm_max(1 - was_out / (STRAIGHT_FRACTION * length), 0);
    outward = vec3_add_scaled(outward, vec3_flatten(bend, line), doubt * glm_max(out - was_out, 0));
    outward = vec3_unit_or(outward, glms_vec3_normalize(glms_vec3_ortho(line)));
    return vec3_add_scaled(glms_vec3_scale(line, along), outward, out);
}

void two_bone_solve(ModelPose *pose, TwoBone limb, const TwoBoneGoal *goal) {
    vec3s root = model_pose_position(pose, limb.upper), end = model_pose_position(pose, limb.end);
    vec3s upper = glms_vec3_sub(model_pose_position(pose, limb.middle), root);
    vec3s whole = glms_vec3_sub(end, root), lower = glms_vec3_sub(whole, upper);
    float upper_length = glms_vec3_norm(upper), lower_length = glms_vec3_norm(lower);
    if (!(upper_length > MIN_SPAN && lower_length > MIN_SPAN)) return;

    vec3s to_target = glms_vec3_sub(goal->target, root);
    vec3s line = vec3_unit_or(to_target, glms_vec3_divs(upper, upper_length));
    float span = glm_clamp(glms_vec3_norm(to_target), fabsf(upper_length - lower_length) + MIN_SPAN,
                           upper_length + lower_length);

    /* The limb is aimed whole, and then bent in its own plane, so that a hinge stays a hinge. */
    versors aim = glms_quat_mul(turn_between(rotate(goal->swivel, whole), line), goal->swivel);
    upper = rotate(aim, upper);
    vec3s new_upper = bent_upper_bone(upper, lower_length, line, span, rotate(aim, goal->bend));
    vec3s new_lower = glms_vec3_sub(glms_vec3_scale(line, span), new_upper);
    versors upper_turn = glms_quat_mul(turn_between(upper, new_upper), aim);
    versors lower_turn = turn_between(rotate(upper_turn, lower), new_lower);
    model_pose_turn(pose, limb.upper, upper_turn);
    model_pose_turn(pose, limb.middle, lower_turn);

    versors carried = ROTATION_NONE;
    if (skeleton_is_under(pose->skeleton, limb.end, limb.middle))
        carried = glms_quat_mul(lower_turn, upper_turn);
    end = model_pose_position(pose, limb.end);
    model_pose_move(pose, limb.end, glms_quat_mul(goal->end_turn, glms_quat_conjugate(carried)),
                    end, glms_vec3_sub(vec3_add_scaled(root, line, span), end));
}
