/* Yaw is a compass heading in an up frame: a rotation whose +Y is up and whose -Z is heading 0.
 * Positive turns right. */
#pragma once

#include "math/vector.h"

typedef struct Axes {
    vec3s right, up, forward;
} Axes;

/* From a frame of its own, in which -Z is forward, to the world's directions. */
static inline vec3s axes_apply(const Axes *axes, vec3s v) {
    vec3s across = vec3_add_scaled(glms_vec3_scale(axes->right, v.x), axes->forward, -v.z);
    return vec3_add_scaled(across, axes->up, v.y);
}

static inline vec3s axes_undo(const Axes *axes, vec3s world) {
    return vec3_of(glms_vec3_dot(world, axes->right), glms_vec3_dot(world, axes->up),
                   -glms_vec3_dot(world, axes->forward));
}

/* As axes_apply, from right, up and forward, as scripts give them. */
static inline vec3s axes_apply_forward(const Axes *axes, vec3s v) {
    return axes_apply(axes, vec3_of(v.x, v.y, -v.z));
}

double yaw_wrap_far(double degrees);

/* Into (-180, 180]. */
static inline double yaw_wrap(double degrees) {
    return degrees > -180 && degrees <= 180 ? degrees : yaw_wrap_far(degrees);
}

/* The short way around. Exactly opposite turns right. */
static inline double yaw_delta(double from, double to) { return yaw_wrap(to - from); }

/* The heading of a stick pushed x to the right and y forward; 0 at rest. */
double yaw_of_input(double x, double y);

/* The heading of a world direction, flattened against the frame's up; 0 if it is vertical. */
double yaw_of_direction(versors frame, vec3s direction);

Axes yaw_axes(versors frame, double yaw);

/* The orientation of something with this heading, looking `pitch` degrees above the horizon. */
versors yaw_rotation(versors frame, double yaw, double pitch);

/* The frame carried by the shortest rotation to a new unit up, so that no pole is special. Turning
 * upside down rolls about the forward of `axes`, a heading in the frame, which therefore keeps its
 * direction. */
versors frame_with_up(versors frame, const Axes *axes, vec3s up);
