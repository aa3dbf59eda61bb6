/* A sole where a pose has it. */
#pragma once

#include "animation/pose/model_pose.h"

typedef struct PosedSole {
    Float4 joints[SOLE_MAX_JOINTS][4]; /* the columns of their matrices */
    /* The rest is derived. */
    Vec3A centre;   /* half-way from heel to tip, at the height of the lowest point */
    Vec3A right;    /* level, and of unit length */
    int32_t lowest; /* the point that bears the weight */
} PosedSole;

static inline Vec3A sole_point(const Sole *sole, const PosedSole *posed, int32_t index) {
    Float4 sum = float4_splat(0);
    for (int i = 0; i < sole->joint_count; i++) {
        const SoleShare *share = &sole->shares[i];
        const Float4 *columns = posed->joints[i];
        sum += (columns[X] * share->x[index] + columns[Y] * share->y[index]) +
               (columns[Z] * share->z[index] + columns[W] * share->w[index]);
    }
    return vec3a_load(&sum);
}

/* Once its `joints` are filled in. */
static inline void sole_pose(const Sole *sole, const PoseKernels *kernels, PosedSole *posed) {
    LowestPoint lowest = kernels->lowest_point(sole, posed->joints, 0);
    Float4 centre = float4_splat(0);
    for (int i = 0; i < sole->joint_count; i++)
        centre += vec3a_transform(posed->joints[i], sole->centre[i]) +
                  posed->joints[i][W] * sole->centre[i][W];
    Vec3A right = vec3a_transform(posed->joints[0], float4_of(sole->right));
    posed->lowest = lowest.index;
    posed->centre = vec3a_of(centre[X], lowest.height, centre[Z]);
    posed->right = vec3a_unit_or(right * vec3a_of(1, 0, 1), vec3a_of(1, 0, 0));
}
