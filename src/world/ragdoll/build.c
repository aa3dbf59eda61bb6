#include "world/ragdoll/build.h"

#include "math/rotation.h"
#include "world/ragdoll/anatomy.h"

/* A body's girth, as fractions of lengths that every skeleton has. The trunk is from the hip
 * joints to the shoulder joints, and a limb is its two long bones. */
#define TRUNK_RADIUS 0.25f /* of the trunk */
#define HEAD_RADIUS 0.24f
#define THIGH_RADIUS 0.09f /* of the leg */
#define SHIN_RADIUS 0.068f
#define FOOT_RADIUS 0.055f
#define FOOT_LENGTH 0.24f       /* from the ankle to the tip of the toes */
#define UPPER_ARM_RADIUS 0.105f /* of the arm */
#define FOREARM_RADIUS 0.085f
#define HAND_LENGTH 0.25f

/* Of the trunk. A cartoon's long arms do not have hands and girth to match, and a joint far above
 * the head is a hat or an ear. */
#define MAX_ARM_FOR_GIRTH 1.25f
#define MAX_HEAD_RADIUS 1.1f

#define MIN_PART_RADIUS 0.005f /* metres */

/* In m/s and rad/s: no limb moves faster, and more is a cut in the animation. */
#define MAX_LIMB_SPEED 12
#define MAX_LIMB_SPIN 25

typedef struct Figure {
    const Rig *rig;
    const mat4s *joints;
} Figure;

static int32_t joint_of(const Figure *figure, HumanoidJoint joint) {
    return humanoid_joint(&figure->rig->humanoid, joint);
}

static vec3s place_of(const Figure *figure, HumanoidJoint joint) {
    return matrix_position(figure->joints[joint_of(figure, joint)]);
}

/* From the reference pose. */
static versors turn_of(const Figure *figure, HumanoidJoint joint) {
    versors now = transform_from_matrix(figure->joints[joint_of(figure, joint)]).rotation;
    return glms_quat_mul(now, glms_quat_conjugate(figure->rig->humanoid.reference[joint]));
}

static vec3s between_sides(const Figure *figure, HumanoidJoint left) {
    return glms_vec3_center(place_of(figure, left), place_of(figure, humanoid_opposite(left)));
}

static float half_width(const Figure *figure, HumanoidJoint left) {
    return glms_vec3_distance(place_of(figure, left), between_sides(figure, left));
}

/* The two joints below it follow it in the standard humanoid. */
static float limb_length(const Figure *figure, HumanoidJoint top) {
    vec3s middle = place_of(figure, top + 1);
    return glms_vec3_distance(place_of(figure, top), middle) +
           glms_vec3_distance(middle, place_of(figure, top + 2));
}

/* A capsule that lies from side to side, so that a body rests on its front or its back. */
static Capsule across(vec3s center, float radius, float half) {
    vec3s side = vec3_of(glm_max(half - radius, 0), 0, 0);
    return (Capsule){
        .a = glms_vec3_sub(center, side), .b = glms_vec3_add(center, side), .radius = radius};
}

/* From a joint, and ending within `reach`. */
static Capsule along(vec3s reach, float radius) {
    float length = glms_vec3_norm(reach);
    vec3s end = glms_vec3_scale(reach, glm_max(length - radius, 0) / glm_max(length, radius));
    return (Capsule){.b = end, .radius = radius};
}

/* Many rigs have a joint at the top of the head, which shows one that is larger than usual. */
static Capsule head_capsule(const Figure *figure, float trunk) {
    const Skeleton *skeleton = &figure->rig->skeleton;
    int32_t head = joint_of(figure, HUMANOID_HEAD);
    vec3s up = rotate(turn_of(figure, HUMANOID_HEAD), vec3_of(0, 1, 0));
    float radius = HEAD_RADIUS * trunk;
    for (int32_t i = head + 1; i < (int32_t)skeleton->count; i++) {
        vec3s tip =
            glms_vec3_sub(matrix_position(figure->joints[i]), place_of(figure, HUMANOID_HEAD));
        if (skeleton_is_under(skeleton, i, head))
            radius = glm_max(radius, glms_vec3_dot(tip, up) / 2);
    }
    radius = glm_min(radius, MAX_HEAD_RADIUS * trunk);
    return across(vec3_of(0, radius, 0), radius, 0);
}

/* Its sole is on the ground when the rig is at rest, and it does not start in the ground. */
static Capsule foot_capsule(const Figure *figure, HumanoidJoint foot, float leg) {
    mat4s rest = clip_joint_matrix(NULL, &figure->rig->skeleton, joint_of(figure, foot), 0);
    float radius = FOOT_RADIUS * leg;
    float ankle = glm_min(matrix_position(rest).y, place_of(figure, foot).y);
    float y = radius - glm_clamp(ankle, 0, FOOT_LENGTH * leg);
    return (Capsule){
        .a = vec3_of(0, y, 0), .b = vec3_of(0, y, radius - FOOT_LENGTH * leg), .radius = radius};
}

/* From its joint, as it lies in the reference pose. */
static Capsule capsule_of(const Figure *figure, HumanoidJoint joint) {
    vec3s origin = place_of(figure, joint), hips = between_sides(figure, HUMANOID_THIGH_L),
          shoulders = between_sides(figure, HUMANOID_UPPER_ARM_L);
    versors turn = turn_of(figure, joint);
    float trunk = glms_vec3_distance(hips, shoulders), radius = TRUNK_RADIUS * trunk;
    float leg = limb_length(figure, HUMANOID_THIGH_L),
          arm = glm_min(limb_length(figure, HUMANOID_UPPER_ARM_L), MAX_ARM_FOR_GIRTH * trunk);
    float waist = half_width(figure, HUMANOID_THIGH_L) + THIGH_RADIUS * leg;
    vec3s to_hips = unrotate(turn, glms_vec3_sub(hips, origin)),
          to_shoulders = unrotate(turn, glms_vec3_sub(shoulders, origin));
    switch (joint) {
    case HUMANOID_HIPS: return across(vec3_of(0, to_hips.y + radius / 3, to_hips.z), radius, waist);
    case HUMANOID_SPINE: return across(glms_vec3_center(to_hips, to_shoulders), radius, waist);
    case HUMANOID_CHEST:
        return across(vec3_of(0, to_shoulders.y - radius / 2, to_shoulders.z), radius,
                      half_width(figure, HUMANOID_UPPER_ARM_L));
    case HUMANOID_HEAD: return head_capsule(figure, trunk);
    default: break;
    }
    HumanoidJoint left = joint < HUMANOID_THIGH_R ? joint : humanoid_opposite(joint);
    if (left == HUMANOID_FOOT_L) return foot_capsule(figure, joint, leg);
    vec3s bone = unrotate(turn, glms_vec3_sub(place_of(figure, joint + 1), origin));
    switch (left) {
    case HUMANOID_THIGH_L: return along(bone, THIGH_RADIUS * leg);
    case HUMANOID_SHIN_L: return along(bone, SHIN_RADIUS * leg);
    case HUMANOID_UPPER_ARM_L: return along(bone, UPPER_ARM_RADIUS * arm);
    default:
        return along(vec3_add_scaled(bone, vec3_unit_or(bone, bone), HAND_LENGTH * arm),
                     FOREARM_RADIUS * arm);
    }
}

static void shape_part(const Figure *figure, RagdollPart *part) {
    HumanoidJoint joint = bone_joint(part->bone);
    Capsule capsule = capsule_of(figure, joint);
    vec3s axis = glms_vec3_sub(capsule.b, capsule.a), up = vec3_of(0, 1, 0);
    vec3s direction = vec3_unit_or(axis.y < 0 ? glms_vec3_negate(axis) : axis, up);
    part->upright = rotation_between(up, direction, vec3_of(1, 0, 0));
    part->radius = glm_max(capsule.radius, MIN_PART_RADIUS);
    part->half_length = glms_vec3_norm(axis) / 2;
    part->pivots[1] =
        glms_vec3_negate(unrotate(part->upright, glms_vec3_center(capsule.a, capsule.b)));
}

static void place_part(const Figure *figure, RagdollPart *part) {
    HumanoidJoint joint = bone_joint(part->bone);
    part->rotation = rotation_normalised(glms_quat_mul(turn_of(figure, joint), part->upright));
    part->center = glms_vec3_sub(place_of(figure, joint), rotate(part->rotation, part->pivots[1]));
}

static vec3s at_most(vec3s v, float limit) {
    return glms_vec3_scale(v, limit / glm_max(glms_vec3_norm(v), limit));
}

static void set_motion(const Figure *earlier, float dt, RagdollPart *part) {
    RagdollPart was = *part;
    place_part(earlier, &was);
    versors turn = glms_quat_mul(part->rotation, glms_quat_conjugate(was.rotation));
    vec3s spin = glms_vec3_scale(vec3_of(turn.x, turn.y, turn.z), (turn.w < 0 ? -2 : 2) / dt);
    part->spin = at_most(spin, MAX_LIMB_SPIN);
    part->velocity =
        at_most(glms_vec3_divs(glms_vec3_sub(part->center, was.center), dt), MAX_LIMB_SPEED);
}

/* A bone that the rig lacks adds its weight to its parent, which takes its children. */
static void list_parts(const Figure *figure, Ragdoll *ragdoll) {
    int32_t parts[RAGDOLL_BONES] = {0};
    float total = 0;
    ragdoll->count = 0;
    for (RagdollBone bone = BONE_HIPS; bone < RAGDOLL_BONES; bone++) {
        int32_t parent = parts[bone] = parts[bone_parent(bone)];
        int32_t joint = joint_of(figure, bone_joint(bone));
        bool is_own = joint != NO_JOINT &&
                      (!bone || joint != joint_of(figure, bone_joint(ragdoll->parts[parent].bone)));
        if (is_own)
            ragdoll->parts[parts[bone] = ragdoll->count++] =
                (RagdollPart){.bone = bone, .parent = parent};
        ragdoll->parts[parts[bone]].share += bone_share(bone);
        total += bone_share(bone);
    }
    for (int i = 0; i < ragdoll->count; i++) ragdoll->parts[i].share /= total;
}

void ragdoll_build(Ragdoll *ragdoll, const Rig *rig, const mat4s *joints, const mat4s *earlier,
                   float dt) {
    Figure figure = {rig, joints};
    list_parts(&figure, ragdoll);
    for (int i = 0; i < ragdoll->count; i++) {
        RagdollPart *part = &ragdoll->parts[i];
        const RagdollPart *parent = &ragdoll->parts[part->parent];
        shape_part(&figure, part);
        place_part(&figure, part);
        set_motion(&(Figure){rig, earlier}, dt, part);
        part->pivots[0] =
            unrotate(parent->rotation, glms_vec3_sub(ragdoll_pivot(part), parent->center));
        if (i > 0) part->slack = part_excess(ragdoll, part);
    }
    vec3s drift = ragdoll_velocity(ragdoll);
    for (int i = 0; i < ragdoll->count; i++)
        ragdoll->parts[i].velocity = glms_vec3_sub(ragdoll->parts[i].velocity, drift);
}
