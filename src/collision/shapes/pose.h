/* Where a body is and how it is turned. Doubles carry an origin across; floats do the rest. */
#pragma once

#include "collision/shapes/frame.h"

typedef struct Pose {
    Point position;
    versors rotation;
} Pose;

static inline bool rotations_equal(versors a, versors b) {
    return a.x == b.x && a.y == b.y && a.z == b.z && a.w == b.w;
}

static inline bool poses_equal(const Pose *a, const Pose *b) {
    return a->position.x == b->position.x && a->position.y == b->position.y &&
           a->position.z == b->position.z && rotations_equal(a->rotation, b->rotation);
}

/* Between the world and a pose's own frame, in doubles throughout, as collision does it. */
Point pose_to_world(const Pose *pose, Point local);
Point pose_to_local(const Pose *pose, Point world);

/* The pose a fraction of the way from one to another. */
Pose pose_blend(const Pose *from, const Pose *to, float fraction);

/* A pose with its rotation worked out. */
typedef struct BodyPlacement {
    Point position;
    bool turned;
    Point axes[3]; /* the body's, in the world */
} BodyPlacement;

BodyPlacement placement_of(const Pose *pose);

static inline Point placement_unturn(const BodyPlacement *placement, Point v) {
    if (!placement->turned) return v;
    const Point *axes = placement->axes;
    return (Point){point_dot(axes[0], v), point_dot(axes[1], v), point_dot(axes[2], v)};
}

static inline Point placement_turn(const BodyPlacement *placement, Point v) {
    if (!placement->turned) return v;
    const Point *axes = placement->axes;
    return (Point){axes[0].x * v.x + axes[1].x * v.y + axes[2].x * v.z,
                   axes[0].y * v.x + axes[1].y * v.y + axes[2].y * v.z,
                   axes[0].z * v.x + axes[1].z * v.y + axes[2].z * v.z};
}

static inline Point placement_to_local(const BodyPlacement *placement, Point world) {
    return placement_unturn(placement, point_subtract(world, placement->position));
}

static inline vec3s placement_local_direction(const BodyPlacement *placement, vec3s direction) {
    if (!placement->turned) return direction;
    return vec3_from_point(placement_unturn(placement, point_from_vec3(direction)));
}

/* A frame in the world, as a frame in the body's own coordinates. */
static inline Frame placement_view(const BodyPlacement *placement, const Frame *frame) {
    return (Frame){placement_to_local(placement, frame->origin),
                   placement_local_direction(placement, frame->x),
                   placement_local_direction(placement, frame->y),
                   placement_local_direction(placement, frame->z)};
}
