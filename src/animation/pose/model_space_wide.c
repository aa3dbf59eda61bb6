/* Products of affine matrices, two columns at a time. */
#include "animation/pose/kernels.h"
#include "collision/kernels/wide.h"

WIDE Floats column_twice(const float *matrix, size_t column) {
    Float4 numbers = float4_load(matrix + 4 * column);
    return simde_mm256_set_m128(numbers, numbers);
}

/* One row's number, all down each of the two columns. */
#define ROW(columns, row) simde_mm256_shuffle_ps(columns, columns, (row)*0x55)

WIDE void multiply_on_left(const float *left, float *matrix) {
    Floats x = column_twice(left, 0), y = column_twice(left, 1), z = column_twice(left, 2);
    Floats shift = simde_mm256_blend_ps(splat(0), column_twice(left, 3), 0xf0);
    Floats first = load(matrix), last = load(matrix + 8);
    store(matrix, (x * ROW(first, 0) + y * ROW(first, 1)) + z * ROW(first, 2));
    store(matrix + 8, (x * ROW(last, 0) + y * ROW(last, 1)) + (z * ROW(last, 2) + shift));
}

void POSE_KERNEL(model_space)(const Joint *skeleton, const mat4s *origin, const uint64_t *joints,
                              size_t word_count, JointMatrices matrices) {
    FOR_EACH_IN_SET(joint, joints, word_count) {
        int32_t parent = skeleton[joint].parent;
        multiply_on_left(parent == NO_JOINT ? origin->raw[0]
                                            : joint_matrix_at(matrices, (size_t)parent),
                         joint_matrix_at(matrices, joint));
    }
}

void POSE_KERNEL(transform)(const mat4s *change, const uint64_t *joints, size_t word_count,
                            JointMatrices matrices) {
    FOR_EACH_IN_SET(joint, joints, word_count)
    multiply_on_left(change->raw[0], joint_matrix_at(matrices, joint));
}
