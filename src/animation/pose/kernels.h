/* The routines that pose eight joints at a time. Their source, the files named *_wide.c, is
 * compiled for each instruction set; every build of it gives the same bits. */
#pragma once

#include "animation/animator/sole.h"
#include "animation/rig/joint_set.h"
#include "animation/rig/packed_clip.h"
#include "math/float4.h"

/* Column-major matrices, one for each joint, which may lie inside larger structs. */
typedef struct JointMatrices {
    void *first;
    size_t stride; /* bytes */
} JointMatrices;

static inline JointMatrices joint_matrices_of(mat4s *matrices) {
    return (JointMatrices){matrices, sizeof *matrices};
}

static inline float *joint_matrix_at(JointMatrices matrices, size_t joint) {
    return (float *)((char *)matrices.first + joint * matrices.stride);
}

typedef struct ClipSample {
    const PackedClip *clip;
    float time, weight;
    /* Seconds to go on from `time`, along the line between the keys that are either side of it. So
     * a velocity that is found with this takes no jump or wrap for motion. */
    float extrapolation;
} ClipSample;

/* There is at least one, and their weights add up to 1. */
typedef struct ClipBlend {
    ClipSample *clips;
    int count;
} ClipBlend;

typedef struct OffsetPart {
    Lanes pose[3], velocity[3];
} OffsetPart;

/* What makes one pose of a group of joints into another, and how fast that is changing. The
 * rotation is its axis times the tangent of a quarter of its angle, which can be scaled
 * without trigonometry. */
typedef struct GroupOffset {
    bool only_turns; /* as most joints do; the rest of it is then not to be read */
    OffsetPart rotation, translation, scale;
} GroupOffset;

typedef struct DecayedOffset {
    const GroupOffset *groups;
    float pose_weight;
    float velocity_weight; /* seconds */
} DecayedOffset;

typedef struct PoseLayer {
    ClipBlend blend;
    const DecayedOffset *offsets; /* newest first */
    int offset_count;
    /* The first layer has none of these. */
    const bool *mask; /* for each joint, and on to the end of the last group */
    float weight;
    bool is_additive;
} PoseLayer;

/* The poses on either side of a transition, and each of them `interval` seconds later. */
typedef struct TransitionPoses {
    ClipBlend from, to, from_later, to_later;
    float interval;
} TransitionPoses;

/* Writes each joint's matrix relative to its parent. */
typedef void LocalPoseKernel(const PoseLayer *layers, int layer_count, size_t joint_count,
                             JointMatrices matrices);
/* Returns the largest of the rotations, as that tangent. */
typedef float OffsetKernel(const TransitionPoses *poses, size_t group_count, GroupOffset *groups);

/* Multiplies each joint's matrix by its parent's, or by `origin`. `joints` has a bit for each to
 * do, in `word_count` words. */
typedef void ModelSpaceKernel(const Joint *skeleton, const mat4s *origin, const uint64_t *joints,
                              size_t word_count, JointMatrices matrices);

/* A matrix in the model's frame, by which a joint and all below it are multiplied. */
typedef struct SubtreeChange {
    Float4 columns[4];
    int32_t top; /* NO_JOINT is above all */
} SubtreeChange;

/* Multiplies each of a set of joints, which holds their ancestors too, by the change whose top is
 * nearest above it; and `origin`, by any whose top is NO_JOINT. */
typedef void TransformKernel(const Joint *skeleton, mat4s *origin, const SubtreeChange *changes,
                             size_t count, const uint64_t *joints, size_t word_count,
                             JointMatrices matrices);

typedef struct LowestPoint {
    int32_t index;
    float height;
} LowestPoint;

/* Skins a sole's points, by the columns of its joints' matrices. `left_out` has a bit for each
 * point that does not count. */
typedef LowestPoint LowestPointKernel(const Sole *sole, Float4 (*joints)[4], uint32_t left_out);

typedef struct PoseKernels {
    LocalPoseKernel *local_pose;
    OffsetKernel *offset;
    ModelSpaceKernel *model_space;
    TransformKernel *transform;
    LowestPointKernel *lowest_point;
} PoseKernels;

extern const PoseKernels pose_kernels_baseline, pose_kernels_avx2;

/* The fastest that this processor can run. */
static inline const PoseKernels *pose_kernels(void) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2")) return &pose_kernels_avx2;
#endif
    return &pose_kernels_baseline;
}

#ifdef KERNELS_AVX2
#define POSE_KERNEL(name) pose_##name##_avx2
#else
#define POSE_KERNEL(name) pose_##name##_baseline
#endif

ModelSpaceKernel POSE_KERNEL(model_space);
TransformKernel POSE_KERNEL(transform);
LowestPointKernel POSE_KERNEL(lowest_point);
