#include "animation/rig/humanoid.h"

#include <string.h>

#define FINGER(name, side) name "_1" side, name "_2" side, name "_3" side
#define SIDE(side)                                                                                 \
    "thigh" side, "shin" side, "foot" side, "toe" side, "shoulder" side, "upper_arm" side,         \
        "forearm" side, "hand" side, FINGER("thumb", side), FINGER("index", side),                 \
        FINGER("middle", side), FINGER("ring", side), FINGER("little", side)

static const char *const NAMES[HUMANOID_JOINT_COUNT] = {"hips", "spine",    "chest",   "neck",
                                                        "head", SIDE("_l"), SIDE("_r")};

const char *humanoid_joint_name(HumanoidJoint joint) { return NAMES[joint]; }

HumanoidJoint humanoid_joint_named(const char *name) {
    HumanoidJoint joint = 0;
    while (joint < HUMANOID_JOINT_COUNT && strcmp(NAMES[joint], name) != 0) joint++;
    return joint;
}

HumanoidJoint humanoid_parent(HumanoidJoint joint) {
    Side side = joint >= HUMANOID_THIGH_R ? SIDE_RIGHT : SIDE_LEFT;
    HumanoidJoint left = side == SIDE_RIGHT ? humanoid_opposite(joint) : joint;
    if (left == HUMANOID_HIPS || left == HUMANOID_THIGH_L) return HUMANOID_HIPS;
    if (left == HUMANOID_SHOULDER_L) return HUMANOID_CHEST;
    if (left >= HUMANOID_FINGERS_L && (left - HUMANOID_FINGERS_L) % HUMANOID_FINGER_JOINTS == 0)
        return humanoid_on_side(HUMANOID_HAND_L, side);
    return joint - 1;
}

/* What takes the place of a joint that a body can do without. */
static HumanoidJoint stand_in(HumanoidJoint joint) {
    switch (joint) {
    case HUMANOID_SPINE: return HUMANOID_CHEST;
    case HUMANOID_CHEST: return HUMANOID_HIPS;
    case HUMANOID_NECK: return HUMANOID_HEAD;
    case HUMANOID_SHOULDER_L: return HUMANOID_UPPER_ARM_L;
    case HUMANOID_SHOULDER_R: return HUMANOID_UPPER_ARM_R;
    case HUMANOID_TOE_L: return HUMANOID_FOOT_L;
    case HUMANOID_TOE_R: return HUMANOID_FOOT_R;
    default: return HUMANOID_JOINT_COUNT;
    }
}

int32_t humanoid_find_joint(const Humanoid *humanoid, const Skeleton *skeleton, const char *name) {
    int32_t own = skeleton_find(skeleton, name);
    HumanoidJoint standard = humanoid_joint_named(name);
    while (standard != HUMANOID_JOINT_COUNT && humanoid_joint(humanoid, standard) == NO_JOINT)
        standard = stand_in(standard);
    if (standard == HUMANOID_JOINT_COUNT) return own;
    /* A control or a mesh may be called "head" too, but is no part of the body. */
    bool in_body =
        own != NO_JOINT && skeleton_is_under(skeleton, own, humanoid->joints[HUMANOID_HIPS]);
    /* In a model that was mirrored, the left joints are on the right. */
    bool is_opposite = own == humanoid->joints[humanoid_opposite(standard)];
    return in_body && !is_opposite ? own : humanoid->joints[standard];
}
