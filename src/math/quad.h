/* Four floats at a time, which every processor can do. Arithmetic is by C's operators. */
#pragma once

#include "math/vector.h"

#include <simde/x86/sse2.h>

#define QUAD_LANES 4

typedef simde__m128 Quad;

static inline Quad quad_fill(float value) { return simde_mm_set1_ps(value); }
static inline Quad quad_of(vec3s v) { return (Quad){v.x, v.y, v.z, 0}; }
static inline vec3s quad_vector(Quad a) { return vec3_of(a[0], a[1], a[2]); }
static inline Quad quad_load(const void *floats) { return simde_mm_loadu_ps(floats); }
static inline void quad_store(void *floats, Quad a) { simde_mm_storeu_ps(floats, a); }

/* Where either is NaN, these give `b`. */
static inline Quad quad_min(Quad a, Quad b) { return simde_mm_min_ps(a, b); }
static inline Quad quad_max(Quad a, Quad b) { return simde_mm_max_ps(a, b); }

static inline Quad quad_size(Quad a) { return simde_mm_andnot_ps(quad_fill(-0.0f), a); }

/* `size` is not negative. */
static inline Quad quad_with_sign(Quad size, Quad sign) {
    return simde_mm_or_ps(size, simde_mm_and_ps(quad_fill(-0.0f), sign));
}

/* Kept finite, so that no product with it is NaN. */
static inline Quad quad_inverse(Quad a) {
    return quad_max(quad_min(1.0f / a, quad_fill(1e18f)), quad_fill(-1e18f));
}

/* These set all the bits of each lane where they hold, and none elsewhere. */
static inline Quad quad_below(Quad a, Quad b) { return simde_mm_cmplt_ps(a, b); }
static inline Quad quad_at_most(Quad a, Quad b) { return simde_mm_cmple_ps(a, b); }

/* `a` where the flags are set, and zero elsewhere. */
static inline Quad quad_where(Quad flags, Quad a) { return simde_mm_and_ps(flags, a); }

static inline Quad quad_choose(Quad flags, Quad yes, Quad no) {
    return simde_mm_or_ps(simde_mm_and_ps(flags, yes), simde_mm_andnot_ps(flags, no));
}

/* A bit for each lane: its flag, or the sign of its number. */
static inline unsigned quad_mask(Quad flags) { return (unsigned)simde_mm_movemask_ps(flags); }

/* Without a branch for each component. */
static inline bool vec3_equal(vec3s a, vec3s b) {
    return !quad_mask(simde_mm_cmpneq_ps(quad_of(a), quad_of(b)));
}

static inline bool vec3_is_zero(vec3s v) { return vec3_equal(v, vec3_of(0, 0, 0)); }

/* Each lane takes the value of the next. */
static inline Quad quad_turned(Quad a) { return simde_mm_shuffle_ps(a, a, 0x39); }

/* The first that holds the least value. None may hold NaN. */
static inline unsigned quad_least_lane(Quad a) {
    Quad least = quad_min(a, simde_mm_shuffle_ps(a, a, 0x4e));
    return (unsigned)__builtin_ctz(quad_mask(quad_at_most(a, quad_min(least, quad_turned(least)))));
}

/* A vector and a number in each lane. */
typedef struct Quads {
    Quad x, y, z, w;
} Quads;

/* Each is the address of a vector that has a float after it. */
static inline Quads quads_load(const void *a, const void *b, const void *c, const void *d) {
    Quads quads = {quad_load(a), quad_load(b), quad_load(c), quad_load(d)};
    SIMDE_MM_TRANSPOSE4_PS(quads.x, quads.y, quads.z, quads.w);
    return quads;
}

static inline Quads quads_fill(vec3s v) {
    return (Quads){quad_fill(v.x), quad_fill(v.y), quad_fill(v.z), quad_fill(0)};
}

/* Leaves `w` out. */
static inline Quad quads_dot(Quads a, Quads b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
