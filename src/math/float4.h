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
    Float4 least = float4_min(a, simde_mm_shuffle_ps(a, a, 0x4e));
    return (unsigned)__builtin_ctz(
        float4_movemask(float4_less_equal(a, float4_min(least, float4_rotate_lanes(least)))));
}

/* A vector and a number in each lane. */
typedef struct Vec4Batch {
    Float4 x, y, z, w;
} Vec4Batch;

/* Each is the address of a vector that has a float after it. */
static inline Vec4Batch vec4_batch_load(const void *a, const void *b, const void *c,
                                        const void *d) {
    Vec4Batch quads = {float4_load(a), float4_load(b), float4_load(c), float4_load(d)};
    SIMDE_MM_TRANSPOSE4_PS(quads.x, quads.y, quads.z, quads.w);
    return quads;
}

static inline Vec4Batch vec4_batch_splat(vec3s v) {
    return (Vec4Batch){float4_splat(v.x), float4_splat(v.y), float4_splat(v.z), float4_splat(0)};
}

/* Leaves `w` out. */
static inline Float4 vec4_batch_dot3(Vec4Batch a, Vec4Batch b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

/* Former names, until their users have moved to those above. */
#define Quad Float4
#define Quads Vec4Batch
#define QUAD_LANES FLOAT4_LANES
#define quad_fill float4_splat
#define quad_of float4_of
#define quad_vector float4_to_vec3
#define quad_load float4_load
#define quad_store float4_store
#define quad_min float4_min
#define quad_max float4_max
#define quad_size float4_abs
#define quad_with_sign float4_with_sign
#define quad_inverse float4_reciprocal
#define quad_below float4_less
#define quad_at_most float4_less_equal
#define quad_where float4_and
#define quad_choose float4_select
#define quad_mask float4_movemask
#define quad_turned float4_rotate_lanes
#define quad_least_lane float4_min_lane
#define quads_load vec4_batch_load
#define quads_fill vec4_batch_splat
#define quads_dot vec4_batch_dot3
