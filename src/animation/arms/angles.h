/* Directions in the model's frame, as a yaw to the right of -Z and a pitch above it. */
#pragma once

#include "math/exact.h"
#include "math/rotation.h"
#include "math/yaw.h"

typedef struct Angles {
    float yaw, pitch; /* degrees */
} Angles;

static inline Angles angles_of(vec3s v) {
    return (Angles){(float)atan2_degrees(v.x, -v.z),
                    (float)atan2_degrees(v.y, sqrtf(v.x * v.x + v.z * v.z))};
}

static inline Angles angles_between(Angles from, Angles to, float fraction) {
    return (Angles){glm_lerp(from.yaw, to.yaw, fraction), glm_lerp(from.pitch, to.pitch, fraction)};
}

static inline versors angles_rotation(Angles angles) {
    return yaw_rotation(ROTATION_NONE, angles.yaw, angles.pitch);
}

static inline vec3s angles_direction(Angles angles) {
    return rotate(angles_rotation(angles), vec3_of(0, 0, -1));
}

/* The turn that takes one to the other with no roll. */
static inline versors angles_turn(Angles from, Angles to) {
    return glms_quat_mul(angles_rotation(to), glms_quat_conjugate(angles_rotation(from)));
}

/* Degrees of yaw beyond which a direction is behind. */
#define BEHIND 140

/* Within a limit to either side. It comes back to 0 straight behind, where the sides meet, so that
 * it never jumps. */
static inline float yaw_within(float yaw, float limit) {
    return glm_clamp(yaw, -limit, limit) * (1 - glm_smoothstep(BEHIND, 180, fabsf(yaw)));
}

/* A fraction of a turn, the short way round. */
static inline versors turn_scaled(versors turn, float fraction) {
    return glms_quat_nlerp(ROTATION_NONE, turn, fraction);
}
