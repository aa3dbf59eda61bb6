#include "animation/animator/upper_body.h"

#include "math/rotation.h"

const char *const limb_names[LIMB_COUNT + 1] = {"hand_l", "hand_r", "foot_l", "foot_r", NULL};

static vec3s rest_position(const Rig *rig, int32_t joint) {
    return matrix_position(clip_joint_matrix(NULL, &rig->skeleton, joint, 0));
}

static Limb find_limb(const Rig *rig, LimbName name) {
    const Humanoid *humanoid = &rig->humanoid;
    bool is_arm = name <= LIMB_HAND_R;
    Side side = name == LIMB_HAND_L || name == LIMB_FOOT_L ? SIDE_LEFT : SIDE_RIGHT;
    HumanoidJoint end = humanoid_on_side(is_arm ? HUMANOID_HAND_L : HUMANOID_FOOT_L, side);
    HumanoidJoint middle = humanoid_parent(end), upper = humanoid_parent(middle);
    Limb limb = {.collar = is_arm ? humanoid->joints[humanoid_parent(upper)] : NO_JOINT,
                 .upper = humanoid->joints[upper],
                 .middle = humanoid->joints[middle],
                 .end = humanoid->joints[end],
                 .bend = unrotate(humanoid->reference[upper], vec3_of(0, 0, is_arm ? 1 : -1)),
                 .level = humanoid->reference[end]};
    vec3s joint = rest_position(rig, limb.middle);
    limb.top = rest_position(rig, limb.upper);
    limb.length = glms_vec3_distance(limb.top, joint) +
                  glms_vec3_distance(joint, rest_position(rig, limb.end));
    if (!is_arm) return limb;
    /* From hanging beside the thigh, a hand is raised forward and then turned over. */
    versors raised = glms_quat_mul(rotation_about(vec3_of(1, 0, 0), 90), limb.level);
    limb.level =
        glms_quat_mul(rotation_about(vec3_of(0, 0, 1), side == SIDE_LEFT ? -90 : 90), raised);
    return limb;
}

/* Of more joints than a chain can hold, it keeps the last. */
static void append(JointChain *chain, int32_t joint) {
    chain->count -= chain->count == HUMANOID_MAX_CHAIN;
    chain->joints[chain->count++] = joint;
}

static void find_look_chain(LookChain *look, const Humanoid *humanoid) {
    look->chain = humanoid->spine;
    for (int i = 0; i < humanoid->neck.count; i++) append(&look->chain, humanoid->neck.joints[i]);
    append(&look->chain, humanoid->joints[HUMANOID_HEAD]);
    look->spine_count = humanoid->spine.count - (humanoid->spine.count == look->chain.count);
}

bool upper_body_prepare(UpperBody *body, const Rig *rig) {
    LookChain *look = &body->look;
    const JointChain *chain = &look->chain;
    for (int i = 1; i < chain->count; i++)
        if (!skeleton_is_under(&rig->skeleton, chain->joints[i], chain->joints[i - 1]))
            return false;
    for (int i = 0; rig->humanoid.found && i < LIMB_COUNT; i++) body->limbs[i] = find_limb(rig, i);
    if (rig->humanoid.found && chain->count == 0) find_look_chain(look, &rig->humanoid);
    if (chain->count == 0) return true;
    mat4s head = clip_joint_matrix(NULL, &rig->skeleton, chain->joints[chain->count - 1], 0);
    look->gaze = unrotate(transform_from_matrix(head).rotation, vec3_of(0, 0, -1));
    return true;
}
