/* Seeded random values for property tests. */
#pragma once

#include "math/vector.h"

#include <xxhash.h>

typedef struct Rng {
    uint64_t seed, draws;
} Rng;

static inline uint64_t rng_bits(Rng *rng) {
    rng->draws++;
    return XXH3_64bits_withSeed(&rng->draws, sizeof rng->draws, rng->seed);
}

static inline float rng_between(Rng *rng, float low, float high) {
    return low + (high - low) * (float)(rng_bits(rng) >> 40) * 0x1p-24f;
}

static inline uint32_t rng_below(Rng *rng, size_t count) { return rng_bits(rng) % count; }

static inline bool rng_chance(Rng *rng, float share) { return rng_between(rng, 0, 1) < share; }

static inline vec3s rng_in_box(Rng *rng, vec3s low, vec3s high) {
    vec3s v;
    for (int axis = 0; axis < 3; axis++)
        v.raw[axis] = rng_between(rng, low.raw[axis], high.raw[axis]);
    return v;
}

static inline vec3s rng_in_cube(Rng *rng, float half) {
    return rng_in_box(rng, glms_vec3_broadcast(-half), glms_vec3_broadcast(half));
}

static inline vec3s rng_direction(Rng *rng) {
    return vec3_unit_or(rng_in_cube(rng, 1), vec3_of(0, 1, 0));
}

static inline versors rng_rotation(Rng *rng) {
    vec3s v = rng_in_cube(rng, 1);
    return glms_quat_normalize((versors){{v.x, v.y, v.z, rng_between(rng, 0.01f, 1)}});
}
