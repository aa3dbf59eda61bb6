/* Eight floats at a time. Only operations that IEEE 754 defines exactly are used, so that every
 * instruction set gives the same bits. */
#pragma once

#include "collision/mesh/mesh_tree.h"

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

WIDE Floats splat(float value) { return simde_mm256_set1_ps(value); }
WIDE Floats load(const float *values) { return simde_mm256_loadu_ps(values); }
WIDE void store(float *values, Floats a) { simde_mm256_storeu_ps(values, a); }

/* Where either is NaN, these give `b`. */
WIDE Floats least(Floats a, Floats b) { return simde_mm256_min_ps(a, b); }
WIDE Floats most(Floats a, Floats b) { return simde_mm256_max_ps(a, b); }

WIDE Floats clamp(Floats a, Floats low, Floats high) { return least(most(a, low), high); }
WIDE Floats root(Floats a) { return simde_mm256_sqrt_ps(a); }

WIDE Flags below(Floats a, Floats b) { return simde_mm256_cmp_ps(a, b, SIMDE_CMP_LT_OQ); }
WIDE Flags at_most(Floats a, Floats b) { return simde_mm256_cmp_ps(a, b, SIMDE_CMP_LE_OQ); }
WIDE Flags both(Flags a, Flags b) { return simde_mm256_and_ps(a, b); }
WIDE Flags either(Flags a, Flags b) { return simde_mm256_or_ps(a, b); }
WIDE Flags unless(Flags a, Flags b) { return simde_mm256_andnot_ps(b, a); }
WIDE unsigned mask_of(Flags a) { return (unsigned)simde_mm256_movemask_ps(a); }

WIDE Floats choose(Flags condition, Floats yes, Floats no) {
    return simde_mm256_blendv_ps(no, yes, condition);
}

WIDE Floats negate_if(Flags condition, Floats a) {
    return simde_mm256_xor_ps(a, both(condition, splat(-0.0f)));
}

WIDE Floats size_of(Floats a) { return unless(a, splat(-0.0f)); }

/* In every lane. */
WIDE Floats least_of_all(Floats a) {
    a = least(a, simde_mm256_permute2f128_ps(a, a, 1));
    a = least(a, simde_mm256_shuffle_ps(a, a, 0x4e));
    return least(a, simde_mm256_shuffle_ps(a, a, 0xb1));
}

WIDE Flags flags_of(unsigned mask) {
    simde__m256i bits = simde_mm256_setr_epi32(1, 2, 4, 8, 16, 32, 64, 128);
    simde__m256i set = simde_mm256_and_si256(simde_mm256_set1_epi32((int)mask), bits);
    return simde_mm256_castsi256_ps(simde_mm256_cmpeq_epi32(set, bits));
}

/* The first of the lanes in a mask, which is not empty, that holds their least value.
 * None of them may hold NaN. */
WIDE unsigned least_lane(Floats a, unsigned mask) {
    a = choose(flags_of(mask), a, splat(INFINITY));
    return __builtin_ctz((mask & mask_of(at_most(a, least_of_all(a)))) | 1u << (LANES - 1));
}

WIDE Vectors splat3(vec3s v) { return (Vectors){splat(v.x), splat(v.y), splat(v.z)}; }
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

WIDE Vectors least3(Vectors a, Vectors b) {
    return (Vectors){least(a.x, b.x), least(a.y, b.y), least(a.z, b.z)};
}

WIDE Vectors most3(Vectors a, Vectors b) {
    return (Vectors){most(a.x, b.x), most(a.y, b.y), most(a.z, b.z)};
}

WIDE Flags at_most3(Vectors a, Vectors b) {
    return both(both(at_most(a.x, b.x), at_most(a.y, b.y)), at_most(a.z, b.z));
}

WIDE Vectors choose3(Flags condition, Vectors yes, Vectors no) {
    return (Vectors){choose(condition, yes.x, no.x), choose(condition, yes.y, no.y),
                     choose(condition, yes.z, no.z)};
}

WIDE Vectors negate3_if(Flags condition, Vectors a) {
    return (Vectors){negate_if(condition, a.x), negate_if(condition, a.y),
                     negate_if(condition, a.z)};
}
