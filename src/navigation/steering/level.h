/* Vectors on the level, whose x and y are the world's x and z. */
#pragma once

#include "math/vector.h"

#include <cglm/struct/vec2.h>

static inline vec2s vec2_of(float x, float y) { return (vec2s){{x, y}}; }
static inline vec2s level_of(vec3s v) { return vec2_of(v.x, v.z); }
static inline vec3s level_to_vec3(vec2s v) { return vec3_of(v.x, 0, v.y); }
static inline vec2s level_offset(Point from, Point to) { return level_of(point_offset(from, to)); }

/* A quarter turn to the right, as seen from above. */
static inline vec2s right_of(vec2s v) { return vec2_of(-v.y, v.x); }

/* Positive if `b` is to the right of `a`. */
static inline float vec2_cross(vec2s a, vec2s b) { return a.x * b.y - a.y * b.x; }

/* v + direction * amount */
static inline vec2s vec2_add_scaled(vec2s v, vec2s direction, float amount) {
    return vec2_of(v.x + direction.x * amount, v.y + direction.y * amount);
}

/* v at unit length, or `fallback` where v is too short to have a direction. */
static inline vec2s vec2_unit_or(vec2s v, vec2s fallback) {
    float length = glms_vec2_norm(v);
    return length > 1e-6f ? glms_vec2_scale(v, 1 / length) : fallback;
}

static inline vec2s vec2_no_longer_than(vec2s v, float length) {
    float squared = glms_vec2_norm2(v);
    return squared > length * length ? glms_vec2_scale(v, length / sqrtf(squared)) : v;
}

/* Turned to the right by the angle that has this cosine and sine. */
static inline vec2s vec2_turned(vec2s v, float cosine, float sine) {
    return vec2_add_scaled(glms_vec2_scale(v, cosine), right_of(v), sine);
}

typedef struct Segment {
    vec2s start, direction; /* the direction is a unit vector */
    float length;
} Segment;

static inline Segment segment_between(vec2s start, vec2s end) {
    vec2s along = glms_vec2_sub(end, start);
    return (Segment){start, vec2_unit_or(along, vec2_of(1, 0)), glms_vec2_norm(along)};
}

static inline vec2s segment_at(Segment segment, float distance) {
    return vec2_add_scaled(segment.start, segment.direction, distance);
}

/* From the nearest point of a segment to `point`. */
static inline vec2s segment_offset(Segment segment, vec2s point) {
    float along = glms_vec2_dot(glms_vec2_sub(point, segment.start), segment.direction);
    return glms_vec2_sub(point, segment_at(segment, glm_clamp(along, 0, segment.length)));
}
