/* Godot's Transform3D, as it lies in memory, and the arithmetic that relates it to Gait's poses. */
#pragma once

#include "binding/interface.h"
#include "gait/types.h"

#include <math.h>
#include <string.h>

#define DEGREES_PER_RADIAN (180 / M_PI)

typedef struct Transform {
    float rows[3][3];
    float origin[3];
} Transform;

#define IDENTITY ((Transform){{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, {0, 0, 0}})

static inline GaitVec3 vec_scaled(GaitVec3 v, double by) {
    return (GaitVec3){v.x * by, v.y * by, v.z * by};
}
static inline GaitVec3 vec_minus(GaitVec3 a, GaitVec3 b) {
    return (GaitVec3){a.x - b.x, a.y - b.y, a.z - b.z};
}
static inline GaitVec3 vec_cross(GaitVec3 a, GaitVec3 b) {
    return (GaitVec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
static inline double vec_dot(GaitVec3 a, GaitVec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline double vec_length(GaitVec3 v) { return sqrt(vec_dot(v, v)); }

static inline GaitVec3 transform_origin(Transform t) {
    return (GaitVec3){t.origin[0], t.origin[1], t.origin[2]};
}
static inline GaitVec3 transform_axis(Transform t, int axis) {
    return (GaitVec3){t.rows[0][axis], t.rows[1][axis], t.rows[2][axis]};
}

static inline Transform transform_of(GaitVec3 position, GaitQuat rotation) {
    double x = rotation.x, y = rotation.y, z = rotation.z, w = rotation.w;
    return (Transform){{{1 - 2 * (y * y + z * z), 2 * (x * y - z * w), 2 * (x * z + y * w)},
                        {2 * (x * y + z * w), 1 - 2 * (x * x + z * z), 2 * (y * z - x * w)},
                        {2 * (x * z - y * w), 2 * (y * z + x * w), 1 - 2 * (x * x + y * y)}},
                       {position.x, position.y, position.z}};
}

/* Bit for bit, which tells whether a node has been touched. */
static inline bool transform_equals(const Transform *a, const Transform *b) {
    return memcmp((const void *)a, (const void *)b, sizeof *a) == 0;
}

Transform transform_scaling(GaitVec3 scale);
Transform transform_of_matrix(const float column_major[16]);
/* `b`, and then `a`. */
Transform transform_times(Transform a, Transform b);
Transform transform_inverse(Transform t);
GaitVec3 transform_direction(Transform t, GaitVec3 direction);
GaitVec3 transform_point(Transform t, GaitVec3 point);
/* Whether the bases are equal but for rounding. */
bool transform_has_basis(Transform a, Transform b);

/* The turn alone, without scale, shear or mirroring. It keeps the direction of the y axis. */
GaitQuat transform_rotation(Transform t);
/* Its origin and that turn. */
Transform transform_rigid(Transform t);
/* What that leaves out: `t` is its rigid part times this. */
Transform transform_stretch(Transform t);

static inline Transform node_transform(GDExtensionObjectPtr node) {
    Transform global;
    godot.object_method_bind_ptrcall(godot.get_global_transform, node, NULL, &global);
    return global;
}

static inline void node_set_transform(GDExtensionObjectPtr node, Transform global) {
    godot.object_method_bind_ptrcall(godot.set_global_transform, node, (const void *[]){&global},
                                     NULL);
}
