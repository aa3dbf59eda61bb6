#include "world/characters/posing_rider.h"

Character *rider_mount(const World *world, const Character *rider) {
    CharacterId id = rider->motor.attached_character;
    Character *mount = id ? world_find_character(world, id) : NULL;
    return mount && mount->animation && mount->animation->animator->ik ? mount : NULL;
}

/* One pose in the frame of another. */
static Pose relative_to(Pose frame, Pose pose) {
    return (Pose){pose_to_local(&frame, pose.position),
                  glms_quat_mul(glms_quat_conjugate(frame.rotation), pose.rotation)};
}

Pose rider_mount_placement(const Character *rider, const Character *mount, Pose placement) {
    Pose seen = relative_to(motor_pose(&rider->motor), motor_pose(&mount->motor));
    return (Pose){pose_to_world(&placement, seen.position),
                  glms_quat_mul(placement.rotation, seen.rotation)};
}

void rider_note_mount(Character *rider, const Character *mount, ModelPose *mount_pose) {
    Pose seat = relative_to(motor_pose(&mount->motor), motor_pose(&rider->motor));
    vec3s place = vec3_from_point(seat.position);
    /* One that is getting on or off follows less, and not at all while it stands beside it. */
    float beside = mount->motor.derived.min_radius + rider->motor.derived.min_radius;
    float share = 1 - glm_smoothstep(0, beside, fabsf(place.x));
    mat4s body = model_pose_matrix(mount_pose, NO_JOINT);
    versors turn =
        glms_quat_mul(glms_quat_conjugate(seat.rotation),
                      glms_quat_mul(model_pose_rotation(mount_pose, NO_JOINT), seat.rotation));
    vec3s shift = unrotate(seat.rotation, glms_vec3_sub(transform_point(body, place), place));
    rider->animation->seat =
        (SeatMove){glms_quat_nlerp(ROTATION_NONE, turn, share), glms_vec3_scale(shift, share)};
}

void pose_follow_mount(const PoseFrame *frame) {
    if (!frame->is_drawn || !rider_mount(frame->world, frame->character)) return;
    const SeatMove *seat = &frame->character->animation->seat;
    model_pose_move(frame->pose, NO_JOINT, seat->turn, glms_vec3_zero(), seat->shift);
}
