#include "math/rotation.h"

#include "math/exact.h"

versors rotation_about(vec3s axis, double degrees) {
    SinCos half = sincos_degrees(degrees / 2);
    vec3s scaled = glms_vec3_scale(axis, (float)half.sin);
    return (versors){{scaled.x, scaled.y, scaled.z, (float)half.cos}};
}

static vec3s turning_axis(vec3s from, vec3s to, vec3s half_turn_axis) {
    /* Flattened again, as rounding tilts the cross product of nearly opposite vectors. */
    vec3s axis = vec3_flatten(glms_vec3_cross(from, to), from);
    return glms_vec3_norm2(axis) > 1e-12f ? glms_vec3_normalize(axis) : half_turn_axis;
}

versors rotation_between(vec3s from, vec3s to, vec3s half_turn_axis) {
    float cosine = glms_vec3_dot(from, to);
    if (cosine < NEARLY_OPPOSITE_COSINE)
        return rotation_about(turning_axis(from, to, half_turn_axis), degrees_between(from, to));
    vec3s axis = glms_vec3_cross(from, to);
    return glms_quat_normalize((versors){{axis.x, axis.y, axis.z, 1 + cosine}});
}

double degrees_between(vec3s a, vec3s b) {
    return atan2_degrees(glms_vec3_norm(glms_vec3_cross(a, b)), glms_vec3_dot(a, b));
}

bool within_degrees(vec3s a, vec3s b, double limit) {
    /* An acute angle is less than its tangent, which settles most without the arctangent. */
    double bound = glms_vec3_dot(a, b) * limit * RADIANS_PER_DEGREE;
    if (limit >= 180 || (bound > 0 && glms_vec3_norm2(glms_vec3_cross(a, b)) <= bound * bound))
        return true;
    return degrees_between(a, b) <= limit;
}

vec3s direction_blend(vec3s from, vec3s to, double fraction, vec3s half_turn_axis) {
    if (fraction >= 1) return to;
    double degrees = degrees_between(from, to);
    if (degrees < 0.01) return to;
    versors turn = rotation_about(turning_axis(from, to, half_turn_axis), degrees * fraction);
    return glms_vec3_normalize(rotate(turn, from));
}
