/* Eight floats at a time. Only operations that IEEE 754 defines exactly are used, so that every
 * instruction set gives the same bits. */
#pragma once

#include "collision/mesh/mesh_tree.h"
#include "math/float4.h"

#include <simde/x86/avx2.h>

#define WIDE static inline __attribute__((always_inline))

/* Kept out of its caller, whose registers it would otherwise take. */
#define RARE static __attribute__((noinline))

#define ALL_LANES 0xffu

/* Runs a statement with `lane` set to each bit of a mask, lowest first. */
#define FOR_LANES(lane, mask)                                                                      \
    for (unsigned left_ = (mask), lane; left_ && ((lane) = __builtin_ctz(left_), true);            \
         left_ &= left_ - 1)

typedef simde__m256 Floats;
/* All of a lane's bits are set where it is true. */
typedef simde__m256 Flags;

typedef struct Vectors {
    Floats x, y, z;
} Vectors;

/* A box in each lane. */
typedef struct Boxes {
    Vectors low, high;
} Boxes;

WIDE Floats splat(float value) { return simde_mm256_set1_ps(value); }
WIDE Floats load(const float *values) { return simde_mm256_loadu_ps(values); }
WIDE void store(float *values, Floats a) { simde_mm256_storeu_ps(values, a); }

/* Where either is NaN, these give `b`. */
WIDE Floats wide_min(Floats a, Floats b) { return simde_mm256_min_ps(a, b); }
WIDE Floats wide_max(Floats a, Floats b) { return simde_mm256_max_ps(a, b); }

WIDE Floats clamp(Floats a, Floats low, Floats high) { return wide_min(wide_max(a, low), high); }
WIDE Floats wide_sqrt(Floats a) { return simde_mm256_sqrt_ps(a); }

WIDE Flags wide_less(Floats a, Floats b) { return simde_mm256_cmp_ps(a, b, SIMDE_CMP_LT_OQ); }
WIDE Flags wide_less_equal(Floats a, Floats b) { return simde_mm256_cmp_ps(a, b, SIMDE_CMP_LE_OQ); }
WIDE Flags wide_and(Flags a, Flags b) { return simde_mm256_and_ps(a, b); }
WIDE Flags wide_or(Flags a, Flags b) { return simde_mm256_or_ps(a, b); }
WIDE Flags wide_and_not(Flags a, Flags b) { return simde_mm256_andnot_ps(b, a); }
WIDE unsigned mask_of(Flags a) { return (unsigned)simde_mm256_movemask_ps(a); }

WIDE Floats wide_select(Flags condition, Floats yes, Floats no) {
    return simde_mm256_blendv_ps(no, yes, condition);
}

WIDE Floats negate_if(Flags condition, Floats a) {
    return simde_mm256_xor_ps(a, wide_and(condition, splat(-0.0f)));
}

WIDE Floats wide_abs(Floats a) { return wide_and_not(a, splat(-0.0f)); }

/* In every lane. */
WIDE Floats wide_reduce_min(Floats a) {
    a = wide_min(a, simde_mm256_permute2f128_ps(a, a, 1));
    a = wide_min(a, simde_mm256_shuffle_ps(a, a, 0x4e));
    return wide_min(a, simde_mm256_shuffle_ps(a, a, 0xb1));
}

WIDE Flags flags_of(unsigned mask) {
    simde__m256i bits = simde_mm256_setr_epi32(1, 2, 4, 8, 16, 32, 64, 128);
    simde__m256i set = simde_mm256_and_si256(simde_mm256_set1_epi32((int)mask), bits);
    return simde_mm256_castsi256_ps(simde_mm256_cmpeq_epi32(set, bits));
}

/* The first of the lanes in a mask, which is not empty, that holds their least value.
 * None of them may hold NaN. */
WIDE unsigned min_lane(Floats a, unsigned mask) {
    a = wide_select(flags_of(mask), a, splat(INFINITY));
    return __builtin_ctz((mask & mask_of(wide_less_equal(a, wide_reduce_min(a)))) |
                         1u << (LANES - 1));
}

WIDE Vectors splat3(vec3s v) { return (Vectors){splat(v.x), splat(v.y), splat(v.z)}; }
WIDE Vectors splat_float4(Float4 v) { return (Vectors){splat(v[0]), splat(v[1]), splat(v[2])}; }
WIDE Vectors load3(const float (*v)[LANES]) {
    return (Vectors){load(v[0]), load(v[1]), load(v[2])};
}
WIDE vec3s lane3(const Vectors *v, unsigned lane) {
    return vec3_of(v->x[lane], v->y[lane], v->z[lane]);
}

WIDE Vectors add3(Vectors a, Vectors b) { return (Vectors){a.x + b.x, a.y + b.y, a.z + b.z}; }
WIDE Vectors sub3(Vectors a, Vectors b) { return (Vectors){a.x - b.x, a.y - b.y, a.z - b.z}; }
WIDE Vectors scale3(Vectors a, Floats s) { return (Vectors){a.x * s, a.y * s, a.z * s}; }
WIDE Floats dot3(Vectors a, Vectors b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

WIDE Vectors cross3(Vectors a, Vectors b) {
    return (Vectors){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

WIDE Vectors min3(Vectors a, Vectors b) {
    return (Vectors){wide_min(a.x, b.x), wide_min(a.y, b.y), wide_min(a.z, b.z)};
}

WIDE Vectors max3(Vectors a, Vectors b) {
    return (Vectors){wide_max(a.x, b.x), wide_max(a.y, b.y), wide_max(a.z, b.z)};
}

WIDE Flags less_equal3(Vectors a, Vectors b) {
    return wide_and(wide_and(wide_less_equal(a.x, b.x), wide_less_equal(a.y, b.y)),
                    wide_less_equal(a.z, b.z));
}

WIDE Vectors select3(Flags condition, Vectors yes, Vectors no) {
    return (Vectors){wide_select(condition, yes.x, no.x), wide_select(condition, yes.y, no.y),
                     wide_select(condition, yes.z, no.z)};
}

WIDE Vectors negate3_if(Flags condition, Vectors a) {
    return (Vectors){negate_if(condition, a.x), negate_if(condition, a.y),
                     negate_if(condition, a.z)};
}
