/* A vector or a quaternion in one SIMD register, for the stages that pose a character on every
 * frame. Arithmetic is by C's operators, and v[Y] is a component. */
#pragma once

#include "math/rotation.h"

typedef Float4 Vec3A; /* its fourth lane is zero */
typedef Float4 QuatA;

enum { X, Y, Z, W };

#define VEC3A_ZERO ((Vec3A){0})
#define QUATA_NONE ((QuatA){0, 0, 0, 1})

/* The lanes of `v`, in another order. */
#define SWIZZLE(v, x, y, z, w) simde_mm_shuffle_ps(v, v, SIMDE_MM_SHUFFLE(w, z, y, x))

static inline Vec3A vec3a_of(float x, float y, float z) { return (Vec3A){x, y, z, 0}; }
static inline QuatA quata_of(versors q) { return float4_load(&q); }
static inline versors quata_to_versors(QuatA q) { return (versors){{q[X], q[Y], q[Z], q[W]}}; }

/* Of the four floats at an address. */
static inline Vec3A vec3a_load(const void *floats) {
    return float4_and(simde_mm_castsi128_ps(simde_mm_setr_epi32(-1, -1, -1, 0)),
                      float4_load(floats));
}

static inline Vec3A vec3a_with_y(Vec3A v, float y) {
    v[Y] = y;
    return v;
}

/* In every lane. */
static inline Float4 float4_sum(Float4 a) {
    a += SWIZZLE(a, Z, W, X, Y);
    return a + SWIZZLE(a, Y, X, W, Z);
}

static inline Float4 float4_sqrt(Float4 a) { return simde_mm_sqrt_ps(a); }
static inline Float4 float4_lerp(Float4 from, Float4 to, float t) { return from + (to - from) * t; }

static inline float vec3a_dot(Vec3A a, Vec3A b) { return float4_sum(a * b)[X]; }
static inline float vec3a_length2(Vec3A v) { return vec3a_dot(v, v); }
static inline float vec3a_length(Vec3A v) { return sqrtf(vec3a_length2(v)); }

/* Of four vectors, in a lane each. */
static inline Float4 vec3a_lengths2(Vec3A a, Vec3A b, Vec3A c, Vec3A d) {
    Vec4Batch batch = vec4_batch_load(&a, &b, &c, &d);
    return vec4_batch_dot3(batch, batch);
}

static inline Vec3A vec3a_cross(Vec3A a, Vec3A b) {
    Vec3A c = a * SWIZZLE(b, Y, Z, X, W) - SWIZZLE(a, Y, Z, X, W) * b;
    return SWIZZLE(c, Y, Z, X, W);
}

/* Of a vector or a quaternion. Zero stays zero. */
static inline Float4 float4_normalize(Float4 a) {
    return a / float4_sqrt(float4_sum(a * a) + FLT_MIN);
}

/* These three are as those of vector.h. */
static inline Vec3A vec3a_flatten(Vec3A v, Vec3A normal) {
    return v - normal * float4_sum(v * normal);
}

static inline Vec3A vec3a_no_longer_than(Vec3A v, float length) {
    if (vec3a_length2(v) > length * length) v = float4_normalize(v) * length;
    return v;
}

static inline Vec3A vec3a_unit_or(Vec3A v, Vec3A fallback) {
    return vec3a_length2(v) > 1e-24f ? float4_normalize(v) : fallback;
}

/* By the first three columns of a matrix. */
static inline Vec3A vec3a_transform(const Float4 *columns, Vec3A v) {
    return columns[X] * v[X] + columns[Y] * v[Y] + columns[Z] * v[Z];
}

static inline QuatA quata_conjugate(QuatA q) { return q * (QuatA){-1, -1, -1, 1}; }

/* Turns by `b`, and then by `a`. */
static inline QuatA quata_mul(QuatA a, QuatA b) {
    return (a[W] * b + a[X] * (SWIZZLE(b, W, Z, Y, X) * (QuatA){1, -1, 1, -1})) +
           (a[Y] * (SWIZZLE(b, Z, W, X, Y) * (QuatA){1, 1, -1, -1}) +
            a[Z] * (SWIZZLE(b, Y, X, W, Z) * (QuatA){-1, 1, 1, -1}));
}

static inline QuatA quata_nlerp(QuatA from, QuatA to, float t) {
    Float4 sign = float4_and(float4_splat(-0.0f), float4_sum(from * to));
    return float4_normalize(float4_lerp(from, simde_mm_xor_ps(to, sign), t));
}

static inline bool quata_turns(QuatA q) {
    return float4_movemask(simde_mm_cmpneq_ps(q, VEC3A_ZERO)) & 7;
}

/* The quaternion is of unit length. */
static inline Vec3A quata_rotate(QuatA q, Vec3A v) {
    Vec3A twice_cross = vec3a_cross(q + q, v);
    return (v + twice_cross * q[W]) + vec3a_cross(q, twice_cross);
}

static inline Vec3A quata_unrotate(QuatA q, Vec3A v) {
    return quata_rotate(q * (QuatA){1, 1, 1, -1}, v);
}

/* The first three of its matrix. */
static inline void quata_to_columns(QuatA q, Float4 *columns) {
    Vec3A twice = q * (Float4){2, 2, 2, 0};
    Float4 skew = (q + q) * q[W] - QUATA_NONE; /* with the diagonal's part in its last lane */
    columns[X] = twice * q[X] + SWIZZLE(skew, W, Z, Y, X) * (Float4){1, 1, -1, 0};
    columns[Y] = twice * q[Y] + SWIZZLE(skew, Z, W, X, Y) * (Float4){-1, 1, 1, 0};
    columns[Z] = twice * q[Z] + SWIZZLE(skew, Y, X, W, Z) * (Float4){1, -1, 1, 0};
}

/* The shortest rotation between unit vectors, as rotation_between gives it. */
static inline QuatA quata_between(Vec3A from, Vec3A to, Vec3A half_turn_axis) {
    Float4 cosine = float4_sum(from * to);
    if (cosine[X] < NEARLY_OPPOSITE_COSINE)
        return quata_of(rotation_between(float4_to_vec3(from), float4_to_vec3(to),
                                         float4_to_vec3(half_turn_axis)));
    return float4_normalize(vec3a_cross(from, to) + (cosine + 1) * QUATA_NONE);
}
