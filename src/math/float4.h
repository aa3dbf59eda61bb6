/* Four floats at a time, which every processor can do. Arithmetic is by C's operators. */
#pragma once

#include "math/vector.h"

#include <simde/x86/sse2.h>

#define FLOAT4_LANES 4

typedef simde__m128 Float4;

static inline Float4 float4_splat(float value) { return simde_mm_set1_ps(value); }
static inline Float4 float4_of(vec3s v) { return (Float4){v.x, v.y, v.z, 0}; }
static inline vec3s float4_to_vec3(Float4 a) { return vec3_of(a[0], a[1], a[2]); }
static inline Float4 float4_load(const void *floats) { return simde_mm_loadu_ps(floats); }
static inline void float4_store(void *floats, Float4 a) { simde_mm_storeu_ps(floats, a); }

/* Where either is NaN, these give `b`. */
static inline Float4 float4_min(Float4 a, Float4 b) { return simde_mm_min_ps(a, b); }
static inline Float4 float4_max(Float4 a, Float4 b) { return simde_mm_max_ps(a, b); }

static inline Float4 float4_abs(Float4 a) { return simde_mm_andnot_ps(float4_splat(-0.0f), a); }

/* `size` is not negative. */
static inline Float4 float4_with_sign(Float4 size, Float4 sign) {
    return simde_mm_or_ps(size, simde_mm_and_ps(float4_splat(-0.0f), sign));
}

/* Kept finite, so that no product with it is NaN. */
static inline Float4 float4_reciprocal(Float4 a) {
    return float4_max(float4_min(1.0f / a, float4_splat(1e18f)), float4_splat(-1e18f));
}

/* These set all the bits of each lane where they hold, and none elsewhere. */
static inline Float4 float4_less(Float4 a, Float4 b) { return simde_mm_cmplt_ps(a, b); }
static inline Float4 float4_less_equal(Float4 a, Float4 b) { return simde_mm_cmple_ps(a, b); }

/* `a` where the flags are set, and zero elsewhere. */
static inline Float4 float4_and(Float4 flags, Float4 a) { return simde_mm_and_ps(flags, a); }

static inline Float4 float4_select(Float4 flags, Float4 yes, Float4 no) {
    return simde_mm_or_ps(simde_mm_and_ps(flags, yes), simde_mm_andnot_ps(flags, no));
}

/* A bit for each lane: its flag, or the sign of its number. */
static inline unsigned float4_movemask(Float4 flags) {
    return (unsigned)simde_mm_movemask_ps(flags);
}

/* Without a branch for each component. */
static inline bool vec3_equal(vec3s a, vec3s b) {
    return !float4_movemask(simde_mm_cmpneq_ps(float4_of(a), float4_of(b)));
}

static inline bool vec3_is_zero(vec3s v) { return vec3_equal(v, vec3_of(0, 0, 0)); }

/* Each lane takes the value of the next. */
static inline Float4 float4_rotate_lanes(Float4 a) { return simde_mm_shuffle_ps(a, a, 0x39); }

/* The first that holds the least value. None may hold NaN. */
static inline unsigned float4_min_lane(Float4 a) {
    Float4 min = float4_min(a, simde_mm_shuffle_ps(a, a, 0x4e));
    return (unsigned)__builtin_ctz(
        float4_movemask(float4_less_equal(a, float4_min(min, float4_rotate_lanes(min)))));
}

/* A vector and a number in each lane. */
typedef struct Vec4Batch {
    Float4 x, y, z, w;
} Vec4Batch;

/* Each is the address of a vector that has a float after it. */
static inline Vec4Batch vec4_batch_load(const void *a, const void *b, const void *c,
                                        const void *d) {
    Vec4Batch batch = {float4_load(a), float4_load(b), float4_load(c), float4_load(d)};
    SIMDE_MM_TRANSPOSE4_PS(batch.x, batch.y, batch.z, batch.w);
    return batch;
}

static inline Vec4Batch vec4_batch_splat(vec3s v) {
    return (Vec4Batch){float4_splat(v.x), float4_splat(v.y), float4_splat(v.z), float4_splat(0)};
}

/* Leaves `w` out. */
static inline Float4 vec4_batch_dot3(Vec4Batch a, Vec4Batch b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
