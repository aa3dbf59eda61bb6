/* A character's body as jointed capsules. It is the character's own state, and no body of the
 * world. It holds its shape as well as its motion, so that a restore or a reload changes neither.
 */
#pragma once

#include "animation/rig/humanoid.h"
#include "motor/state/state.h"

/* Snapshots store these numbers. Parents come first. */
typedef enum RagdollBone {
    BONE_HIPS,
    BONE_SPINE,
    BONE_CHEST,
    BONE_HEAD,
    BONE_THIGH_L,
    BONE_SHIN_L,
    BONE_FOOT_L,
    BONE_UPPER_ARM_L,
    BONE_FOREARM_L,
    BONE_THIGH_R,
    BONE_SHIN_R,
    BONE_FOOT_R,
    BONE_UPPER_ARM_R,
    BONE_FOREARM_R,
    RAGDOLL_BONES
} RagdollBone;

#define SIDE_BONES (BONE_THIGH_R - BONE_THIGH_L)

HumanoidJoint bone_joint(RagdollBone bone);

/* Seconds over which the pose passes from the animator to the ragdoll. It hides what only drawing
 * had added to the pose, such as foot IK. */
#define RAGDOLL_FADE_IN 0.1f

/* It is at rest once it has lain still for this many seconds, which is longer than a body that is
 * toppling stays slow. */
#define RAGDOLL_REST_TIME 0.4f

#define RAGDOLL_MAX_SIZE 1000 /* metres */
#define RAGDOLL_MAX_FADE 60   /* seconds */

/* A capsule along its own y. */
typedef struct RagdollPart {
    RagdollBone bone;
    int32_t parent; /* an earlier part; for the first, itself */
    /* From the character's position, along the world's axes; or once it is getting up, in the
     * character's own frame. */
    vec3s center;
    versors rotation;
    vec3s velocity, spin;      /* m/s and rad/s, in the world */
    versors upright;           /* its rotation in the humanoid's reference pose */
    vec3s pivots[2];           /* its joint, in its parent's frame and in its own */
    float radius, half_length; /* the second is of its axis, without the caps */
    float share;               /* of the character's mass */
    float slack; /* degrees added to its joint's limits, if it began outside them; this shrinks */
} RagdollPart;

/* What posing needs of it, in the character's frame. */
typedef struct RagdollPose {
    vec3s hips;
    versors turns[RAGDOLL_BONES]; /* of each part, from the reference pose */
} RagdollPose;

typedef struct Ragdoll {
    bool getting_up; /* it is no longer simulated, and its last pose is fading out */
    float time; /* seconds since it began, or began to get up; it stops counting after a fade */
    float fade, fade_from; /* of getting up: its seconds, and the weight that it starts at */
    float rest_time;
    uint64_t surroundings; /* a hash of what it lay among when it was last simulated */
    vec3s offset;          /* from its lowest point under the hips to the character; this decays */
    vec3s velocity; /* the motor's after the last tick, so that a change is seen as an impulse */
    Point origin;   /* where the character last stood */
    int32_t count;
    RagdollPart parts[RAGDOLL_BONES];

    /* Not state: */
    RagdollPose before; /* as of the tick before, to draw between the two */
    bool has_before;
    Point moved_from;   /* during the motor's move */
    MotorParams params; /* likewise: those that are set aside */
} Ragdoll;

/* Offsets are into Ragdoll, and into RagdollPart. */
extern const FieldTable ragdoll_fields, ragdoll_part_fields;

static inline bool ragdoll_is_limp(const Ragdoll *ragdoll) {
    return ragdoll && !ragdoll->getting_up;
}

static inline bool ragdoll_is_resting(const Ragdoll *ragdoll) {
    return ragdoll->rest_time >= RAGDOLL_REST_TIME;
}

/* The animator then stands still, for the joints that are no parts, such as fingers. */
static inline bool ragdoll_holds_animator(const Ragdoll *ragdoll) {
    return ragdoll_is_limp(ragdoll) && ragdoll->time >= RAGDOLL_FADE_IN;
}

/* Of its centre of mass. */
vec3s ragdoll_velocity(const Ragdoll *ragdoll);

/* Where a part's joint is, measured as its centre is. */
vec3s ragdoll_pivot(const RagdollPart *part);

/* Its rotation from the reference pose. */
versors ragdoll_turn(const RagdollPart *part);

/* Its axis, measured as its centre is. */
Capsule ragdoll_capsule(const RagdollPart *part);

/* `rotation` is the character's. */
RagdollPose ragdoll_pose(const Ragdoll *ragdoll, versors rotation);

/* How much of the pose it gave, that many seconds before the end of the last tick. */
float ragdoll_weight(const Ragdoll *ragdoll, float lag);
