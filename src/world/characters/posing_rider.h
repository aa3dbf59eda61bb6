/* The stage of a character's pose that keeps it in the saddle, as foot IK lowers, pitches and leans
 * the body of the character that it is attached to. */
#pragma once

#include "world/characters/pose_frame.h"

/* The character that it is attached to, if that has foot IK; or NULL. */
Character *rider_mount(const World *world, const Character *rider);

/* Where the mount is drawn, when the rider is drawn at `placement`. */
Pose rider_mount_placement(const Character *rider, const Character *mount, Pose placement);

/* Remembers how the mount's pose has moved its body, for the stage to follow. */
void rider_note_mount(Character *rider, const Character *mount, ModelPose *mount_pose);

void pose_follow_mount(const PoseFrame *frame);
