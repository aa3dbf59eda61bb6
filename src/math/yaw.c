#include "math/yaw.h"

#include "math/exact.h"
#include "math/rotation.h"

double yaw_wrap_far(double degrees) {
    if (fabs(degrees) >= 540) degrees = fmod(degrees, 360);
    if (degrees > 180) degrees -= 360;
    return degrees <= -180 ? degrees + 360 : degrees;
}

double yaw_of_input(double x, double y) { return yaw_wrap(atan2_degrees(x, y)); }

double yaw_of_direction(versors frame, vec3s direction) {
    vec3s local = unrotate(frame, direction);
    return yaw_of_input(local.x, -local.z);
}

Axes yaw_axes(versors frame, double yaw) {
    SinCos heading = sincos_degrees(yaw);
    float sine = (float)heading.sin, cosine = (float)heading.cos;
    /* Adding zero turns a negative zero into a plain one. */
    Axes level = {vec3_of(cosine + 0, 0, sine + 0), vec3_of(0, 1, 0),
                  vec3_of(sine + 0, 0, 0 - cosine)};
    if (!rotation_turns(frame)) return level;
    return (Axes){rotate(frame, level.right), rotate(frame, level.up),
                  rotate(frame, level.forward)};
}

versors yaw_rotation(versors frame, double yaw, double pitch) {
    versors level = glms_quat_mul(frame, rotation_about(vec3_of(0, 1, 0), -yaw));
    return pitch == 0 ? level : glms_quat_mul(level, rotation_about(vec3_of(1, 0, 0), pitch));
}

versors frame_with_up(versors frame, const Axes *axes, vec3s up) {
    return glms_quat_normalize(glms_quat_mul(rotation_between(axes->up, up, axes->forward), frame));
}
