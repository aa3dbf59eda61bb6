#pragma once

#include "math/float4.h"

/* An origin and right-handed unit axes, in the world. */
typedef struct Frame {
    Point origin;
    vec3s x, y, z;
} Frame;

/* A vector given along the frame's axes, in the coordinates that the frame is given in. */
static inline Float4 frame_outward4(const Frame *frame, const vec3s *v) {
    return float4_of(frame->x) * v->x + float4_of(frame->y) * v->y + float4_of(frame->z) * v->z;
}

static inline vec3s frame_outward(const Frame *frame, vec3s v) {
    return float4_to_vec3(frame_outward4(frame, &v));
}

/* Half the size of the bounds of a box that has the frame's axes, with a margin all round. */
static inline vec3s box_half_extent(const Frame *frame, vec3s half_size, float margin) {
    return float4_to_vec3(float4_abs(float4_of(frame->x)) * half_size.x +
                          float4_abs(float4_of(frame->y)) * half_size.y +
                          float4_abs(float4_of(frame->z)) * half_size.z + margin);
}

static inline vec3s frame_inward(const Frame *frame, vec3s v) {
    return vec3_of(glms_vec3_dot(frame->x, v), glms_vec3_dot(frame->y, v),
                   glms_vec3_dot(frame->z, v));
}
