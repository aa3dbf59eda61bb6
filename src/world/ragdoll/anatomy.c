#include "world/ragdoll/anatomy.h"

#include "math/exact.h"
#include "math/rotation.h"

#define MAX_LIMIT 178 /* degrees; a cone of 180 has no edge */
#define EXCESS_STEP 2 /* degrees */

typedef struct Anatomy {
    RagdollBone parent;
    float share;
    /* Degrees. The middle of its range: its far end carried forward, and out to the side. */
    float forward, out;
    float bend, side, twist; /* how far it goes each way from there */
} Anatomy;

/* The right side mirrors the left. A forearm includes its hand. */
static const Anatomy bones[BONE_THIGH_R] = {
    [BONE_HIPS] = {BONE_HIPS, 0.14f, 0, 0, 0, 0, 0},
    [BONE_SPINE] = {BONE_HIPS, 0.14f, 4, 0, 20, 16, 16},
    [BONE_CHEST] = {BONE_SPINE, 0.19f, 4, 0, 18, 14, 18},
    [BONE_HEAD] = {BONE_CHEST, 0.08f, 4, 0, 40, 28, 55},
    [BONE_THIGH_L] = {BONE_HIPS, 0.11f, 34, 12, 58, 32, 28},
    [BONE_SHIN_L] = {BONE_THIGH_L, 0.047f, -64, 0, 66, 5, 8},
    [BONE_FOOT_L] = {BONE_SHIN_L, 0.02f, -14, 0, 36, 14, 14},
    [BONE_UPPER_ARM_L] = {BONE_CHEST, 0.028f, 40, 42, 100, 80, 65},
    [BONE_FOREARM_L] = {BONE_UPPER_ARM_L, 0.022f, 68, 0, 68, 6, 50},
};

static bool is_right(RagdollBone bone) { return bone >= BONE_THIGH_R; }

static const Anatomy *anatomy_of(RagdollBone bone) {
    return &bones[is_right(bone) ? bone - SIDE_BONES : bone];
}

RagdollBone bone_parent(RagdollBone bone) {
    RagdollBone parent = anatomy_of(bone)->parent;
    return is_right(bone) && parent >= BONE_THIGH_L ? parent + SIDE_BONES : parent;
}

float bone_share(RagdollBone bone) { return anatomy_of(bone)->share; }

JointLimits part_limits(const Ragdoll *ragdoll, const RagdollPart *part) {
    const Anatomy *anatomy = anatomy_of(part->bone);
    /* In the reference pose the trunk runs up, and the limbs down. */
    float down = part->bone > BONE_HEAD ? 1 : -1, outward = is_right(part->bone) ? 1 : -1;
    versors along = rotation_about(vec3_of(0, 0, 1), 90);
    versors middle = glms_quat_mul(rotation_about(vec3_of(1, 0, 0), down * anatomy->forward),
                                   rotation_about(vec3_of(0, 0, 1), outward * anatomy->out));
    versors parent = glms_quat_conjugate(ragdoll->parts[part->parent].upright);
    return (JointLimits){{glms_quat_mul(parent, glms_quat_mul(middle, along)),
                          glms_quat_mul(glms_quat_conjugate(part->upright), along)},
                         glm_min(anatomy->bend + part->slack, MAX_LIMIT),
                         glm_min(anatomy->side + part->slack, MAX_LIMIT),
                         glm_min(anatomy->twist + part->slack, MAX_LIMIT)};
}

static float half_sine(float degrees) {
    return (float)sincos_degrees(glm_min(degrees, MAX_LIMIT) / 2).sin;
}

/* The cone is an ellipse in the y and z of the swing's quaternion, as it is in Jolt. */
float part_excess(const Ragdoll *ragdoll, const RagdollPart *part) {
    JointLimits limits = part_limits(ragdoll, part);
    versors from = glms_quat_mul(ragdoll->parts[part->parent].rotation, limits.frames[0]);
    versors turn =
        glms_quat_mul(glms_quat_conjugate(from), glms_quat_mul(part->rotation, limits.frames[1]));
    versors twist = rotation_normalised((versors){{turn.x, 0, 0, turn.w}});
    versors swing = glms_quat_mul(turn, glms_quat_conjugate(twist));
    int excess = 0;
    for (; excess < MAX_LIMIT; excess += EXCESS_STEP) {
        float bend = swing.y / half_sine(limits.bend + (float)excess),
              side = swing.z / half_sine(limits.side + (float)excess);
        if (bend * bend + side * side <= 1 &&
            fabsf(twist.x) <= half_sine(limits.twist + (float)excess))
            break;
    }
    return (float)excess;
}

/* A thin limb would spin about its axis too freely for the solver to hold its joints, so that
 * moment is at least half of the others. */
vec3s part_inertia(const RagdollPart *part) {
    float length = 2 * (part->half_length + part->radius), square = part->radius * part->radius;
    float across = square / 4 + length * length / 12;
    return vec3_of(across, glm_max(square / 2, across / 2), across);
}
