/* The stages that work in the model's frame. Matrices are multiplied two columns at a time. */
#include "animation/pose/kernels.h"
#include "collision/kernels/wide.h"

#include <string.h>

/* Columns 0 and 1, and then 2 and 3. */
typedef struct Matrix {
    Floats first, last;
} Matrix;

/* Each column is in both halves, but for `shift`, whose low half is zero. */
typedef struct LeftFactor {
    Floats x, y, z, shift;
} LeftFactor;

WIDE LeftFactor left_factor_of(Matrix m) {
    return (LeftFactor){simde_mm256_permute2f128_ps(m.first, m.first, 0x00),
                        simde_mm256_permute2f128_ps(m.first, m.first, 0x11),
                        simde_mm256_permute2f128_ps(m.last, m.last, 0x00),
                        simde_mm256_blend_ps(splat(0), m.last, 0xf0)};
}

WIDE Matrix load_matrix(const float *numbers) { return (Matrix){load(numbers), load(numbers + 8)}; }

/* One row's number, all down each of the two columns. */
#define ROW(columns, row) simde_mm256_shuffle_ps(columns, columns, (row)*0x55)

/* Replaces a matrix with the product, and returns that. */
WIDE Matrix multiply(LeftFactor left, float *numbers) {
    Matrix m = load_matrix(numbers);
    m.first = (left.x * ROW(m.first, 0) + left.y * ROW(m.first, 1)) + left.z * ROW(m.first, 2);
    m.last = (left.x * ROW(m.last, 0) + left.y * ROW(m.last, 1)) +
             (left.z * ROW(m.last, 2) + left.shift);
    store(numbers, m.first);
    store(numbers + 8, m.last);
    return m;
}

/* A joint most often follows its parent, which is then not read back from memory. */
void POSE_KERNEL(model_space)(const Joint *skeleton, const mat4s *origin, const uint64_t *joints,
                              size_t word_count, JointMatrices matrices) {
    int32_t held_joint = NO_JOINT;
    Matrix held = load_matrix((const float *)origin);
    FOR_EACH_IN_SET(joint, joints, word_count) {
        int32_t parent = skeleton[joint].parent;
        if (parent != held_joint)
            held = load_matrix(parent == NO_JOINT ? (const float *)origin
                                                  : joint_matrix_at(matrices, (size_t)parent));
        held = multiply(left_factor_of(held), joint_matrix_at(matrices, joint));
        held_joint = (int32_t)joint;
    }
}

WIDE void apply_change(const SubtreeChange *change, float *numbers) {
    const Float4 *columns = change->columns;
    multiply((LeftFactor){simde_mm256_set_m128(columns[0], columns[0]),
                          simde_mm256_set_m128(columns[1], columns[1]),
                          simde_mm256_set_m128(columns[2], columns[2]),
                          simde_mm256_set_m128(columns[3], float4_splat(0))},
             numbers);
}

void POSE_KERNEL(transform)(const Joint *skeleton, mat4s *origin, const SubtreeChange *changes,
                            size_t count, const uint64_t *joints, size_t word_count,
                            JointMatrices matrices) {
    /* For each joint, and before those for NO_JOINT: which change, counting from 1. */
    uint8_t numbers[1 + SKELETON_MAX_JOINTS], *number_of = numbers + 1;
    number_of[NO_JOINT] = 0;
    memset(number_of, 0, 64);
    if (word_count > 1) memset(number_of + 64, 0, 64 * (word_count - 1));
    for (size_t i = 0; i < count; i++) number_of[changes[i].top] = (uint8_t)(i + 1);
    if (number_of[NO_JOINT]) apply_change(&changes[number_of[NO_JOINT] - 1], (float *)origin);
    FOR_EACH_IN_SET(joint, joints, word_count) {
        uint8_t number = number_of[joint] ? number_of[joint] : number_of[skeleton[joint].parent];
        if (!number) continue;
        number_of[joint] = number;
        apply_change(&changes[number - 1], joint_matrix_at(matrices, joint));
    }
}

LowestPoint POSE_KERNEL(lowest_point)(const Sole *sole, Float4 (*joints)[4], uint32_t left_out) {
    enum { GROUPS = SOLE_MAX_POINTS / LANES };
    Floats heights[GROUPS] = {0};
    for (size_t group = 0; group < GROUPS && left_out; group++)
        heights[group] = wide_and(flags_of(left_out >> group * LANES), splat(INFINITY));
    for (int i = 0; i < sole->joint_count; i++) {
        const SoleShare *share = &sole->shares[i];
        const Float4 *columns = joints[i];
        for (size_t group = 0, at = 0; group < GROUPS; group++, at += LANES)
            heights[group] += (load(share->x + at) * splat(columns[0][1]) +
                               load(share->y + at) * splat(columns[1][1])) +
                              (load(share->z + at) * splat(columns[2][1]) +
                               load(share->w + at) * splat(columns[3][1]));
    }
    /* NaN is never the least. */
    Floats least = splat(FLT_MAX);
    for (size_t group = 0; group < GROUPS; group++) least = wide_min(heights[group], least);
    least = wide_reduce_min(least);
    uint32_t lowest = 1u << (SOLE_MAX_POINTS - 1);
    for (size_t group = 0; group < GROUPS; group++)
        lowest |= mask_of(wide_less_equal(heights[group], least)) << group * LANES;
    return (LowestPoint){__builtin_ctz(lowest), least[0]};
}
