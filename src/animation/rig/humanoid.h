/* The standard humanoid, and which of a rig's joints stands for each of its joints. */
#pragma once

#include "animation/rig/skeleton.h"

/* Of each finger, from the thumb to the little finger, and from the knuckle out. */
#define HUMANOID_FINGERS 5
#define HUMANOID_FINGER_JOINTS 3

#define HUMANOID_MAX_CHAIN 16

typedef enum Side { SIDE_LEFT, SIDE_RIGHT } Side;

/* Parents come first. The joints of the right side repeat those of the left. */
typedef enum HumanoidJoint {
    HUMANOID_HIPS,
    HUMANOID_SPINE, /* the lowest joint above the hips */
    HUMANOID_CHEST, /* the joint that carries the arms */
    HUMANOID_NECK,  /* the lowest joint above the chest, unless that is the head */
    HUMANOID_HEAD,
    HUMANOID_THIGH_L,
    HUMANOID_SHIN_L,
    HUMANOID_FOOT_L,
    HUMANOID_TOE_L,
    HUMANOID_SHOULDER_L, /* the collar bone */
    HUMANOID_UPPER_ARM_L,
    HUMANOID_FOREARM_L,
    HUMANOID_HAND_L,
    HUMANOID_FINGERS_L,
    HUMANOID_THIGH_R = HUMANOID_FINGERS_L + HUMANOID_FINGERS * HUMANOID_FINGER_JOINTS,
    HUMANOID_SHIN_R,
    HUMANOID_FOOT_R,
    HUMANOID_TOE_R,
    HUMANOID_SHOULDER_R,
    HUMANOID_UPPER_ARM_R,
    HUMANOID_FOREARM_R,
    HUMANOID_HAND_R,
    HUMANOID_FINGERS_R,
    HUMANOID_JOINT_COUNT = HUMANOID_FINGERS_R + HUMANOID_FINGERS * HUMANOID_FINGER_JOINTS
} HumanoidJoint;

#define HUMANOID_SIDE_JOINTS (HUMANOID_THIGH_R - HUMANOID_THIGH_L)

/* Joints of the rig, from the lowest up. */
typedef struct JointChain {
    int32_t joints[HUMANOID_MAX_CHAIN];
    int32_t count;
} JointChain;

/* Each mapped joint is under the one that it hangs from in a body, though twist bones and others
 * may lie between: a foot is under its shin, and an arm under the chest. */
typedef struct Humanoid {
    bool found; /* if not, nothing else here has a meaning */
    /* NO_JOINT where the rig has none, which can be so of the spine, the chest, the neck, the
     * shoulders, the toes and the fingers. */
    int32_t joints[HUMANOID_JOINT_COUNT];
    JointChain spine; /* above the hips, up to and including the chest */
    JointChain neck;  /* between the chest and the head */
    /* Each joint's rotation in the model's frame in the reference pose: upright and facing -Z, with
     * the feet flat, the arms hanging straight, and the palms to the thighs. So a direction `d` in
     * that pose is `unrotate(reference[joint], d)` in the joint's own axes, on any rig. */
    versors reference[HUMANOID_JOINT_COUNT];
} Humanoid;

/* From a joint of the left side. */
static inline HumanoidJoint humanoid_on_side(HumanoidJoint left, Side side) {
    return (HumanoidJoint)(left + side * HUMANOID_SIDE_JOINTS);
}

/* The same joint on the other side; or itself, on the centre line. */
static inline HumanoidJoint humanoid_opposite(HumanoidJoint joint) {
    if (joint < HUMANOID_THIGH_L) return joint;
    return (HumanoidJoint)(joint < HUMANOID_THIGH_R ? joint + HUMANOID_SIDE_JOINTS
                                                    : joint - HUMANOID_SIDE_JOINTS);
}

/* The rig's joint, or NO_JOINT. */
static inline int32_t humanoid_joint(const Humanoid *humanoid, HumanoidJoint joint) {
    return humanoid->found ? humanoid->joints[joint] : NO_JOINT;
}

/* Such as "hand_r". */
const char *humanoid_joint_name(HumanoidJoint joint);

/* HUMANOID_JOINT_COUNT if there is none of that name. */
HumanoidJoint humanoid_joint_named(const char *name);

/* The joint that it hangs from in a body that has them all. The hips give themselves. */
HumanoidJoint humanoid_parent(HumanoidJoint joint);

/* A joint by the skeleton's own name for it, or else by the standard one; NO_JOINT if neither.
 * A humanoid that lacks a standard joint, other than a finger's, gives its neighbour. */
int32_t humanoid_find_joint(const Humanoid *humanoid, const Skeleton *skeleton, const char *name);
