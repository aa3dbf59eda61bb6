#include "animation/ik/two_bone_ik.h"

#include "math/rotation.h"

/* Metres. A limb that is folded flat has no direction. */
#define MIN_SPAN 1e-4f

/* The middle joint of a limb is on no clear side while it is within this fraction of the upper
 * bone from the line between the ends. */
#define STRAIGHT_FRACTION 0.08f

/* One more than the cosine between two vectors that are too nearly opposite for the quick way. */
#define OPPOSITE 0.1f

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

/* `lengths` is the product of theirs. */
static inline versors turn_between(vec3s from, vec3s to, float lengths) {
    vec3s axis = glms_vec3_cross(from, to);
    float w = lengths + glms_vec3_dot(from, to);
    if (!(w > OPPOSITE * lengths)) {
        vec3s down = vec3_of(0, -1, 0);
        return rotation_between(vec3_unit_or(from, down), vec3_unit_or(to, down), vec3_of(1, 0, 0));
    }
    float scale = 1 / sqrtf(glms_vec3_norm2(axis) + w * w);
    return (versors){{axis.x * scale, axis.y * scale, axis.z * scale, w * scale}};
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
    if (!(glms_vec3_norm2(outward) > MIN_SPAN * MIN_SPAN * MIN_SPAN))
        outward = glms_vec3_ortho(line);
    return vec3_add_scaled(glms_vec3_scale(line, along), outward, out / glms_vec3_norm(outward));
}

typedef struct Change {
    Float4 columns[4];
} Change;

/* Turns about `from`, and takes that to `to`. The quaternion is of unit length. */
static inline Change change_of(versors q, vec3s from, vec3s to) {
    float x = 2 * q.x, y = 2 * q.y, z = 2 * q.z;
    Float4 a = {1 - y * q.y - z * q.z, x * q.y + z * q.w, x * q.z - y * q.w, 0};
    Float4 b = {x * q.y - z * q.w, 1 - x * q.x - z * q.z, y * q.z + x * q.w, 0};
    Float4 c = {x * q.z + y * q.w, y * q.z - x * q.w, 1 - x * q.x - y * q.y, 0};
    return (Change){
        {a, b, c, (Float4){to.x, to.y, to.z, 1} - a * from.x - b * from.y - c * from.z}};
}

enum { LIMB_PARTS = 3 };

/* As three calls of model_pose_move would, but changing each joint once. */
static void move_parts(ModelPose *pose, TwoBone limb, const Change changes[LIMB_PARTS]) {
    const int32_t tops[LIMB_PARTS] = {limb.upper, limb.middle, limb.end};
    size_t words = joint_set_words(pose->skeleton);
    uint64_t parts[LIMB_PARTS][JOINT_SET_WORDS];
    for (size_t i = 0; i < words; i++) parts[0][i] = parts[1][i] = parts[2][i] = 0;
    for (int part = 0; part < LIMB_PARTS; part++) joint_set_add(parts[part], tops[part]);
    int32_t first = limb.upper < limb.end ? limb.upper : limb.end;
    FOR_EACH_IN_SET(index, pose->resolved, words) {
        int32_t joint = (int32_t)index, parent = pose->skeleton->items[joint].parent;
        if (parent < first || joint == limb.upper || joint == limb.middle || joint == limb.end)
            continue;
        for (int part = 0; part < LIMB_PARTS; part++)
            if (joint_set_has(parts[part], parent)) joint_set_add(parts[part], joint);
    }
    for (int part = 0; part < LIMB_PARTS; part++)
        pose->kernels->transform(changes[part].columns, parts[part], words, pose->matrices);
}

void two_bone_solve(ModelPose *pose, TwoBone limb, const TwoBoneGoal *goal) {
    vec3s root = model_pose_position(pose, limb.upper), end = model_pose_position(pose, limb.end);
    vec3s middle = model_pose_position(pose, limb.middle), upper = glms_vec3_sub(middle, root);
    vec3s whole = glms_vec3_sub(end, root), lower = glms_vec3_sub(whole, upper);
    float upper_length = glms_vec3_norm(upper), lower_length = glms_vec3_norm(lower);
    if (!(upper_length > MIN_SPAN && lower_length > MIN_SPAN)) return;

    vec3s to_target = glms_vec3_sub(goal->target, root);
    vec3s line = vec3_unit_or(to_target, glms_vec3_divs(upper, upper_length));
    float span = glm_clamp(glms_vec3_norm(to_target), fabsf(upper_length - lower_length) + MIN_SPAN,
                           upper_length + lower_length);

    /* The limb is aimed whole, and then bent in its own plane, so that a hinge stays a hinge. */
    versors aim = glms_quat_mul(
        turn_between(rotate(goal->swivel, whole), line, glms_vec3_norm(whole)), goal->swivel);
    upper = rotate(aim, upper);
    vec3s new_upper = bent_upper_bone(upper, lower_length, line, span, rotate(aim, goal->bend));
    vec3s new_lower = glms_vec3_sub(glms_vec3_scale(line, span), new_upper);
    versors upper_turn =
        glms_quat_mul(turn_between(upper, new_upper, upper_length * upper_length), aim);
    versors lower_turn =
        turn_between(rotate(upper_turn, lower), new_lower, lower_length * lower_length);
    Change changes[LIMB_PARTS] = {
        change_of(upper_turn, root, root),
        change_of(glms_quat_mul(lower_turn, upper_turn), middle, glms_vec3_add(root, new_upper)),
        change_of(goal->end_turn, end, vec3_add_scaled(root, line, span))};
    move_parts(pose, limb, changes);
}
