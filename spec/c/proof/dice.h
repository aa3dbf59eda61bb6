/* Seeded random values for property tests. */
#pragma once

#include "math/vector.h"

#include <xxhash.h>

typedef struct Dice {
    uint64_t seed, rolls;
} Dice;

static inline uint64_t dice_bits(Dice *dice) {
    dice->rolls++;
    return XXH3_64bits_withSeed(&dice->rolls, sizeof dice->rolls, dice->seed);
}

static inline float dice_between(Dice *dice, float low, float high) {
    return low + (high - low) * (float)(dice_bits(dice) >> 40) * 0x1p-24f;
}

static inline uint32_t dice_below(Dice *dice, size_t count) { return dice_bits(dice) % count; }

static inline bool dice_chance(Dice *dice, float share) { return dice_between(dice, 0, 1) < share; }

static inline vec3s dice_in_box(Dice *dice, vec3s low, vec3s high) {
    vec3s v;
    for (int axis = 0; axis < 3; axis++)
        v.raw[axis] = dice_between(dice, low.raw[axis], high.raw[axis]);
    return v;
}

static inline vec3s dice_in_cube(Dice *dice, float half) {
    return dice_in_box(dice, glms_vec3_broadcast(-half), glms_vec3_broadcast(half));
}

static inline vec3s dice_direction(Dice *dice) {
    return vec3_unit_or(dice_in_cube(dice, 1), vec3_of(0, 1, 0));
}

static inline versors dice_rotation(Dice *dice) {
    vec3s v = dice_in_cube(dice, 1);
    return glms_quat_normalize((versors){{v.x, v.y, v.z, dice_between(dice, 0.01f, 1)}});
}
