/* The transforms of eight joints at a time. */
#pragma once

#include "animation/rig/packed_clip.h"
#include "collision/kernels/wide.h"

_Static_assert(JOINT_LANES == LANES, "a group of joints fills a vector");

typedef struct Rotations {
    Vectors axis;
    Floats w;
} Rotations;

typedef struct Transforms {
    Rotations rotation;
    Vectors translation, scale;
} Transforms;

WIDE Vectors load_vectors(const Lanes *lanes) {
    return (Vectors){load(lanes[0].of), load(lanes[1].of), load(lanes[2].of)};
}

WIDE void store_vectors(Lanes *lanes, Vectors v) {
    store(lanes[0].of, v.x);
    store(lanes[1].of, v.y);
    store(lanes[2].of, v.z);
}

WIDE Vectors add_scaled3(Vectors a, Vectors b, Floats s) { return add3(a, scale3(b, s)); }
WIDE Vectors lerp3(Vectors a, Vectors b, Floats t) { return add_scaled3(a, sub3(b, a), t); }
WIDE Vectors multiply3(Vectors a, Vectors b) { return (Vectors){a.x * b.x, a.y * b.y, a.z * b.z}; }

WIDE Transforms transforms_identity(void) {
    Vectors zero = splat3(vec3_of(0, 0, 0));
    return (Transforms){{zero, splat(1)}, zero, splat3(vec3_of(1, 1, 1))};
}

WIDE Floats rotations_dot(Rotations a, Rotations b) {
    return (a.axis.x * b.axis.x + a.axis.y * b.axis.y) + (a.axis.z * b.axis.z + a.w * b.w);
}

WIDE Rotations rotations_scaled(Rotations q, Floats s) {
    return (Rotations){scale3(q.axis, s), q.w * s};
}

/* Never zero, so that a rotation of no length has the identity for its matrix. */
WIDE Floats rotations_length_squared(Rotations q) {
    return wide_max(rotations_dot(q, q), splat(1e-20f));
}

WIDE Floats rotations_inverse_length(Rotations q) {
    return splat(1) / wide_sqrt(rotations_length_squared(q));
}

/* `size`, negated where `sign` is negative. */
WIDE Floats times_sign(Floats size, Floats sign) { return negate_if(sign, size); }

/* Adds whichever of q and -q, which are one rotation, is on the side of `sum`. */
WIDE Rotations rotations_add(Rotations sum, Rotations q, Floats weight) {
    q = rotations_scaled(q, times_sign(weight, rotations_dot(sum, q)));
    return (Rotations){add3(sum.axis, q.axis), sum.w + q.w};
}

/* Turns by `b`, and then by `a`. */
WIDE Rotations rotations_product(Rotations a, Rotations b) {
    return (Rotations){
        add3(add_scaled3(scale3(b.axis, a.w), a.axis, b.w), cross3(a.axis, b.axis)),
        a.w * b.w - dot3(a.axis, b.axis),
    };
}

WIDE Rotations rotations_inverse(Rotations q) { return (Rotations){q.axis, -q.w}; }

/* The rotations may have any length. */
WIDE Transforms transforms_lerp(Transforms a, Transforms b, Floats t) {
    Rotations kept =
        rotations_scaled(a.rotation, (splat(1) - t) * rotations_inverse_length(a.rotation));
    return (Transforms){rotations_add(kept, b.rotation, t * rotations_inverse_length(b.rotation)),
                        lerp3(a.translation, b.translation, t), lerp3(a.scale, b.scale, t)};
}

/* Four rows of a column, as that column of lanes 0 to 3 in the low halves, and of 4 to 7 in the
 * high ones. */
WIDE void transpose_column(Vectors column, Floats w, Floats lanes[4]) {
    Floats xy_low = simde_mm256_unpacklo_ps(column.x, column.y);
    Floats xy_high = simde_mm256_unpackhi_ps(column.x, column.y);
    Floats zw_low = simde_mm256_unpacklo_ps(column.z, w);
    Floats zw_high = simde_mm256_unpackhi_ps(column.z, w);
    lanes[0] = simde_mm256_shuffle_ps(xy_low, zw_low, 0x44);
    lanes[1] = simde_mm256_shuffle_ps(xy_low, zw_low, 0xee);
    lanes[2] = simde_mm256_shuffle_ps(xy_high, zw_high, 0x44);
    lanes[3] = simde_mm256_shuffle_ps(xy_high, zw_high, 0xee);
}

/* Two neighbouring columns of the first `count` lanes' matrices. */
WIDE void store_columns(Vectors left, Vectors right, Floats right_w, char *first, size_t stride,
                        size_t count) {
    Floats lefts[4], rights[4];
    transpose_column(left, splat(0), lefts);
    transpose_column(right, right_w, rights);
    for (size_t lane = 0; lane < 4; lane++) {
        if (lane < count)
            store((float *)(first + lane * stride),
                  simde_mm256_permute2f128_ps(lefts[lane], rights[lane], 0x20));
        if (lane + 4 < count)
            store((float *)(first + (lane + 4) * stride),
                  simde_mm256_permute2f128_ps(lefts[lane], rights[lane], 0x31));
    }
}

/* Of the first `count` lanes. A rotation's length is divided out along with the scale. */
WIDE void store_matrices(Transforms pose, char *first, size_t stride, size_t count) {
    Floats norm = rotations_length_squared(pose.rotation);
    Vectors scale = scale3(pose.scale, splat(1) / norm);
    Vectors q = pose.rotation.axis, twice = add3(q, q), turn = scale3(twice, pose.rotation.w);
    Vectors squares = multiply3(q, twice);
    Floats xy = q.x * twice.y, xz = q.x * twice.z, yz = q.y * twice.z;
    Vectors x = {norm - (squares.y + squares.z), xy + turn.z, xz - turn.y};
    Vectors y = {xy - turn.z, norm - (squares.x + squares.z), yz + turn.x};
    Vectors z = {xz + turn.y, yz - turn.x, norm - (squares.x + squares.y)};
    store_columns(scale3(x, scale.x), scale3(y, scale.y), splat(0), first, stride, count);
    store_columns(scale3(z, scale.z), pose.translation, splat(1), first + sizeof(Floats), stride,
                  count);
}
