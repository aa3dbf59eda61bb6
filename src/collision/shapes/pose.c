#include "collision/shapes/pose.h"

#include "math/rotation.h"

BodyPlacement placement_of(const Pose *pose) {
    double x = pose->rotation.x, y = pose->rotation.y, z = pose->rotation.z, w = pose->rotation.w;
    double s = 2 / (x * x + y * y + z * z + w * w);
    return (BodyPlacement){
        .position = pose->position,
        .turned = rotation_turns(pose->rotation),
        .axes = {{1 - s * (y * y + z * z), s * (x * y + z * w), s * (x * z - y * w)},
                 {s * (x * y - z * w), 1 - s * (x * x + z * z), s * (y * z + x * w)},
                 {s * (x * z + y * w), s * (y * z - x * w), 1 - s * (x * x + y * y)}},
    };
}

Point pose_to_world(const Pose *pose, Point local) {
    BodyPlacement placement = placement_of(pose);
    Point offset = placement_turn(&placement, local), at = pose->position;
    return (Point){at.x + offset.x, at.y + offset.y, at.z + offset.z};
}

Point pose_to_local(const Pose *pose, Point world) {
    BodyPlacement placement = placement_of(pose);
    return placement_to_local(&placement, world);
}

Pose pose_blend(const Pose *from, const Pose *to, float fraction) {
    if (fraction <= 0) return *from;
    if (fraction >= 1) return *to;
    float toward = glms_quat_dot(from->rotation, to->rotation) < 0 ? -fraction : fraction;
    versors mixed;
    for (int i = 0; i < 4; i++)
        mixed.raw[i] = from->rotation.raw[i] * (1 - fraction) + to->rotation.raw[i] * toward;
    return (Pose){point_lerp(from->position, to->position, fraction), glms_quat_normalize(mixed)};
}
