/* Capsules against capsules, a pair in each lane. */
#include "collision/kernels/kernels.h"
#include "collision/kernels/wide.h"

/* Axes nearer than this, in metres, have no direction between them. */
#define MIN_AXIS_DISTANCE 1e-5f

/* Where the square of the sine of their angle is below this, two axes count as parallel. */
#define PARALLEL 1e-6f

/* A vector and the number that follows it in memory. */
typedef struct Vectors4 {
    Vectors vector;
    Floats number;
} Vectors4;

/* Of each half on its own. */
WIDE void transpose(Floats rows[4]) {
    Floats a = simde_mm256_unpacklo_ps(rows[0], rows[1]),
           b = simde_mm256_unpackhi_ps(rows[0], rows[1]);
    Floats c = simde_mm256_unpacklo_ps(rows[2], rows[3]),
           d = simde_mm256_unpackhi_ps(rows[2], rows[3]);
    rows[0] = simde_mm256_shuffle_ps(a, c, 0x44), rows[1] = simde_mm256_shuffle_ps(a, c, 0xee);
    rows[2] = simde_mm256_shuffle_ps(b, d, 0x44), rows[3] = simde_mm256_shuffle_ps(b, d, 0xee);
}

/* From `offset` bytes into each lane's object. */
WIDE Vectors4 load4(const char *const objects[LANES], size_t offset) {
    Floats rows[4];
    for (int i = 0; i < 4; i++)
        rows[i] = simde_mm256_set_m128(float4_load(objects[i + 4] + offset),
                                       float4_load(objects[i] + offset));
    transpose(rows);
    return (Vectors4){{rows[0], rows[1], rows[2]}, rows[3]};
}

WIDE void store4(char *const objects[LANES], size_t offset, Vectors vector, Floats number) {
    Floats rows[4] = {vector.x, vector.y, vector.z, number};
    transpose(rows);
    for (int i = 0; i < 4; i++) {
        float4_store(objects[i] + offset, simde_mm256_castps256_ps128(rows[i]));
        float4_store(objects[i + 4] + offset, simde_mm256_extractf128_ps(rows[i], 1));
    }
}

typedef struct Capsules {
    Vectors start, run;
    Floats radius, square; /* of the length */
} Capsules;

WIDE Capsules load_capsules(const char *const capsules[LANES]) {
    Vectors start = load4(capsules, offsetof(Capsule, a)).vector;
    Vectors4 end = load4(capsules, offsetof(Capsule, b));
    Vectors run = sub3(end.vector, start);
    return (Capsules){start, run, end.number, dot3(run, run)};
}

/* A fraction, kept from 0 to 1. It is 0 where the denominator is not above `negligible`. */
WIDE Floats clamped_fraction(Floats numerator, Floats denominator, Floats negligible) {
    Floats inverse = wide_and(wide_less(negligible, denominator), 1.0f / denominator);
    return clamp(numerator * inverse, splat(0), splat(1));
}

WIDE void measure(char *const pairs[LANES], Capsules first, Capsules second) {
    Vectors start =
        add3(second.start, load4((const char *const *)pairs, offsetof(CapsulePair, offset)).vector);
    Vectors apart = sub3(first.start, start);
    /* The nearest points are the fractions `s` and `t` of the way along the two axes. */
    Floats along_first = dot3(first.run, apart), along_second = dot3(second.run, apart);
    Floats shared = dot3(first.run, second.run), squares = first.square * second.square;
    Floats s = clamped_fraction(shared * along_second - second.square * along_first,
                                squares - shared * shared, PARALLEL * squares);
    Floats t = clamped_fraction(shared * s + along_second, second.square, splat(FLT_MIN));
    s = clamped_fraction(shared * t - along_first, first.square, splat(FLT_MIN));

    Vectors nearest = add3(start, scale3(second.run, t));
    Vectors between = sub3(add3(first.start, scale3(first.run, s)), nearest);
    Floats distance = wide_sqrt(dot3(between, between));
    Vectors normal =
        scale3(between, wide_and(wide_less(splat(MIN_AXIS_DISTANCE), distance), 1.0f / distance));
    store4(pairs, offsetof(CapsulePair, apart.normal), normal,
           distance - (first.radius + second.radius));
    store4(pairs, offsetof(CapsulePair, apart.point), add3(nearest, scale3(normal, second.radius)),
           dot3(normal, first.start) + wide_min(dot3(normal, first.run), splat(0)));
}

void KERNEL(pairs)(CapsulePair *pairs, size_t count) {
    for (size_t done = 0; done < count; done += LANES) {
        char *each[LANES];
        const char *firsts[LANES], *seconds[LANES];
#pragma GCC unroll 8
        for (size_t lane = 0; lane < LANES; lane++) {
            /* Spare lanes repeat the last pair. */
            CapsulePair *pair = &pairs[done + lane < count ? done + lane : count - 1];
            each[lane] = (char *)pair;
            firsts[lane] = (const char *)pair->first;
            seconds[lane] = (const char *)pair->second;
        }
        measure(each, load_capsules(firsts), load_capsules(seconds));
    }
}
