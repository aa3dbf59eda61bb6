/* The rotations that cglm would compute with libm, or gets wrong at the extremes. */
#pragma once

#include "math/float4.h"

#define ROTATION_NONE ((versors){{0, 0, 0, 1}})

/* Between unit vectors that are more nearly opposite, the quick way to a rotation is imprecise. */
#define NEARLY_OPPOSITE_COSINE (-0.9f)

static inline bool rotation_turns(versors q) { return !vec3_is_zero(vec3_of(q.x, q.y, q.z)); }

/* About a unit axis, by the right-hand rule. */
versors rotation_about(vec3s axis, double degrees);

/* The shortest rotation between unit vectors. Opposite ones turn about `half_turn_axis`, which is
 * a unit vector at right angles to them. */
versors rotation_between(vec3s from, vec3s to, vec3s half_turn_axis);

/* From 0 to 180, and precise at both ends. The vectors may have any length. */
double degrees_between(vec3s a, vec3s b);

/* Whether that is at most `limit`, which is not negative. */
bool within_degrees(vec3s a, vec3s b, double limit);

/* Turns the unit vector `from` toward `to` by a fraction of the angle between them, or all the way
 * if that is under a hundredth of a degree. */
vec3s direction_blend(vec3s from, vec3s to, double fraction, vec3s half_turn_axis);

/* Rotates by a unit quaternion, which glms_quat_rotatev would normalise first. */
static inline vec3s rotate(versors q, vec3s v) {
    vec3s axis = vec3_of(q.x, q.y, q.z);
    vec3s twice_cross = glms_vec3_scale(glms_vec3_cross(axis, v), 2);
    return glms_vec3_add(vec3_add_scaled(v, twice_cross, q.w), glms_vec3_cross(axis, twice_cross));
}

static inline vec3s unrotate(versors q, vec3s v) {
    return rotate((versors){{-q.x, -q.y, -q.z, q.w}}, v);
}

/* The angle between two rotations is from 2 to 2.23 times the distance between their quaternions.
 */
#define MAX_ANGLE_PER_CHORD 2.3f

/* In radians: an upper bound on that angle, which needs no trigonometry. */
static inline float angle_bound(versors a, versors b) {
    if (glms_quat_dot(a, b) < 0) b = (versors){{-b.x, -b.y, -b.z, -b.w}};
    return MAX_ANGLE_PER_CHORD * glms_quat_norm(glms_quat_sub(a, b));
}
