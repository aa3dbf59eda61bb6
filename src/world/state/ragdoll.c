#include "world/state/ragdoll.h"

#include "math/rotation.h"
#include "world/state/prop.h"

/* The fraction of a fade out for which the pose is still the ragdoll's, while the animator comes
 * from wherever it stood to the start of getting up. */
#define FADE_OUT_DELAY 0.1f

#define WITHIN(limit) .min = -(limit), .max = (limit)

static const Field fields[] = {
    FIELD(Ragdoll, getting_up, FIELD_BOOL),
    FIELD(Ragdoll, time, FIELD_FLOAT, .max = 2 * RAGDOLL_MAX_FADE),
    FIELD(Ragdoll, fade, FIELD_FLOAT, .max = RAGDOLL_MAX_FADE),
    FIELD(Ragdoll, fade_from, FIELD_FLOAT, .max = 1),
    FIELD(Ragdoll, rest_time, FIELD_FLOAT, .max = RAGDOLL_REST_TIME),
    FIELD(Ragdoll, surroundings, FIELD_U64),
    FIELD(Ragdoll, offset, FIELD_VEC, WITHIN(RAGDOLL_MAX_SIZE)),
    FIELD(Ragdoll, velocity, FIELD_VEC, WITHIN(2 * MOTOR_MAX_SPEED)),
    FIELD(Ragdoll, origin, FIELD_POINT),
};
const FieldTable ragdoll_fields = FIELD_TABLE(fields);

static const Field part_fields[] = {
    FIELD(RagdollPart, bone, FIELD_INT, .max = RAGDOLL_BONES - 1),
    FIELD(RagdollPart, parent, FIELD_INT, .max = RAGDOLL_BONES - 1),
    FIELD(RagdollPart, center, FIELD_VEC, WITHIN(RAGDOLL_MAX_SIZE)),
    FIELD(RagdollPart, rotation, FIELD_QUAT),
    FIELD(RagdollPart, velocity, FIELD_VEC, WITHIN(2 * PROP_MAX_SPEED)),
    FIELD(RagdollPart, spin, FIELD_VEC, WITHIN(2 * PROP_MAX_SPIN)),
    FIELD(RagdollPart, upright, FIELD_QUAT),
    FIELD(RagdollPart, pivots, FIELD_VEC, WITHIN(RAGDOLL_MAX_SIZE), .length = 2,
          .stride = sizeof(vec3s)),
    FIELD(RagdollPart, radius, FIELD_FLOAT, .min = 1e-3, .max = RAGDOLL_MAX_SIZE),
    FIELD(RagdollPart, half_length, FIELD_FLOAT, .max = RAGDOLL_MAX_SIZE),
    FIELD(RagdollPart, share, FIELD_FLOAT, .min = 1e-3, .max = 1),
    FIELD(RagdollPart, slack, FIELD_FLOAT, .max = 180),
};
const FieldTable ragdoll_part_fields = FIELD_TABLE(part_fields);

HumanoidJoint bone_joint(RagdollBone bone) {
    static const HumanoidJoint joints[BONE_THIGH_R] = {
        HUMANOID_HIPS,   HUMANOID_SPINE,  HUMANOID_CHEST,       HUMANOID_HEAD,     HUMANOID_THIGH_L,
        HUMANOID_SHIN_L, HUMANOID_FOOT_L, HUMANOID_UPPER_ARM_L, HUMANOID_FOREARM_L};
    return bone < BONE_THIGH_R ? joints[bone] : humanoid_opposite(joints[bone - SIDE_BONES]);
}

vec3s ragdoll_velocity(const Ragdoll *ragdoll) {
    vec3s mean = glms_vec3_zero();
    for (int i = 0; i < ragdoll->count; i++)
        mean = vec3_add_scaled(mean, ragdoll->parts[i].velocity, ragdoll->parts[i].share);
    return mean;
}

vec3s ragdoll_pivot(const RagdollPart *part) {
    return glms_vec3_add(part->center, rotate(part->rotation, part->pivots[1]));
}

versors ragdoll_turn(const RagdollPart *part) {
    return glms_quat_mul(part->rotation, glms_quat_conjugate(part->upright));
}

Capsule ragdoll_capsule(const RagdollPart *part) {
    vec3s half = rotate(part->rotation, vec3_of(0, part->half_length, 0));
    return (Capsule){.a = glms_vec3_sub(part->center, half),
                     .b = glms_vec3_add(part->center, half),
                     .radius = part->radius};
}

RagdollPose ragdoll_pose(const Ragdoll *ragdoll, versors rotation) {
    versors undo = ragdoll->getting_up ? ROTATION_NONE : glms_quat_conjugate(rotation);
    RagdollPose pose = {.hips = rotate(undo, ragdoll_pivot(&ragdoll->parts[0]))};
    for (int i = 0; i < ragdoll->count; i++)
        pose.turns[i] = glms_quat_mul(undo, ragdoll_turn(&ragdoll->parts[i]));
    return pose;
}

float ragdoll_weight(const Ragdoll *ragdoll, float lag) {
    if (ragdoll_holds_animator(ragdoll)) return 1;
    float time = ragdoll->time - lag;
    if (!ragdoll->getting_up) return glm_smoothstep(0, RAGDOLL_FADE_IN, time);
    if (time >= ragdoll->fade || ragdoll->fade == 0) return 0;
    return ragdoll->fade_from * (1 - glm_smoothstep(FADE_OUT_DELAY, 1, time / ragdoll->fade));
}
