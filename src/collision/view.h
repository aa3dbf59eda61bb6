/* Bodies as seen from a query's frame. Doubles carry the origin across; floats do the rest. */
#pragma once

#include "collision/nearby.h"

/* A pose with its rotation worked out. */
typedef struct Placement {
    Point position;
    bool turned;
    Point axes[3]; /* the body's, in the world */
} Placement;

Placement placement_of(const Pose *pose);

static inline Point placement_unturn(const Placement *placement, Point v) {
    if (!placement->turned) return v;
    const Point *axes = placement->axes;
    return (Point){point_dot(axes[0], v), point_dot(axes[1], v), point_dot(axes[2], v)};
}

static inline Point placement_turn(const Placement *placement, Point v) {
    if (!placement->turned) return v;
    const Point *axes = placement->axes;
    return (Point){axes[0].x * v.x + axes[1].x * v.y + axes[2].x * v.z,
                   axes[0].y * v.x + axes[1].y * v.y + axes[2].y * v.z,
                   axes[0].z * v.x + axes[1].z * v.y + axes[2].z * v.z};
}

static inline Point placement_to_local(const Placement *placement, Point world) {
    return placement_unturn(placement, point_subtract(world, placement->position));
}

static inline vec3s placement_local_direction(const Placement *placement, vec3s direction) {
    if (!placement->turned) return direction;
    return vec3_from_point(placement_unturn(placement, point_from_vec3(direction)));
}

/* A frame in the world, as a frame in the body's own coordinates. */
static inline Frame placement_view(const Placement *placement, const Frame *frame) {
    return (Frame){placement_to_local(placement, frame->origin),
                   placement_local_direction(placement, frame->x),
                   placement_local_direction(placement, frame->y),
                   placement_local_direction(placement, frame->z)};
}

static inline vec3s capsule_center(Capsule capsule) {
    return glms_vec3_scale(glms_vec3_add(capsule.a, capsule.b), 0.5f);
}

/* From the centre to one end of the axis. */
static inline vec3s capsule_arm(Capsule capsule) {
    return glms_vec3_scale(glms_vec3_sub(capsule.b, capsule.a), 0.5f);
}

/* Half the size of a capsule's bounding box. */
static inline vec3s arm_extent(vec3s arm, float radius) {
    return vec3_of(fabsf(arm.x) + radius, fabsf(arm.y) + radius, fabsf(arm.z) + radius);
}

/* A capsule at the origin of its own frame, with its axis along y. */
typedef struct Upright {
    Frame frame;
    float half_length, radius;
} Upright;

static inline __attribute__((always_inline)) Upright upright_of(Point origin, Capsule capsule) {
    vec3s arm = capsule_arm(capsule);
    Point center = point_add(origin, capsule_center(capsule));
    if (arm.x == 0 && arm.z == 0)
        return (Upright){
            {center, {{1, 0, 0}}, {{0, 1, 0}}, {{0, 0, 1}}}, fabsf(arm.y), capsule.radius};
    vec3s y = vec3_unit_or(arm, vec3_of(0, 1, 0));
    vec3s across = fabsf(y.x) < 0.7f ? vec3_of(1, 0, 0) : vec3_of(0, 1, 0);
    vec3s x = vec3_unit_or(vec3_flatten(across, y), across);
    return (Upright){{center, x, y, glms_vec3_cross(x, y)}, glms_vec3_norm(arm), capsule.radius};
}
