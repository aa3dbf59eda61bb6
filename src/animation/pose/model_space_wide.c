/* Products of affine matrices, two columns at a time. */
#include "animation/pose/kernels.h"
#include "collision/kernels/wide.h"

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

void POSE_KERNEL(transform)(const Float4 change[4], const uint64_t *joints, size_t word_count,
                            JointMatrices matrices) {
    LeftFactor left = {simde_mm256_set_m128(change[0], change[0]),
                       simde_mm256_set_m128(change[1], change[1]),
                       simde_mm256_set_m128(change[2], change[2]),
                       simde_mm256_set_m128(change[3], float4_splat(0))};
    FOR_EACH_IN_SET(joint, joints, word_count) multiply(left, joint_matrix_at(matrices, joint));
}
