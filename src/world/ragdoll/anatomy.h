/* What is the same in every ragdoll: how its parts are joined, their weights and their limits. */
#pragma once

#include "world/state/ragdoll.h"

/* The hips give themselves. */
RagdollBone bone_parent(RagdollBone bone);

/* Its fraction of a body's mass, roughly. */
float bone_share(RagdollBone bone);

/* A part's own frame stays within a cone about the x of its parent's, and twists about that x. */
typedef struct JointLimits {
    versors frames[2];       /* in its parent's frame, and in its own */
    float bend, side, twist; /* degrees each way, about y, z and x; they include its slack */
} JointLimits;

JointLimits part_limits(const Ragdoll *ragdoll, const RagdollPart *part);

/* By how many degrees the limits have to grow for a part to be within them. */
float part_excess(const Ragdoll *ragdoll, const RagdollPart *part);

/* Its moments of inertia, for each kilogram. */
vec3s part_inertia(const RagdollPart *part);
