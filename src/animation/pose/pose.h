/* The pose that a playback has reached. No tick needs it. */
#pragma once

#include "animation/pose/model_pose.h"
#include "animation/pose/offsets.h"
#include "animation/pose/pose_motion.h"

/* A moment of the last tick. */
typedef struct PoseTime {
    float lag; /* seconds before its end */
    float dt;  /* the seconds that it lasted */
} PoseTime;

/* Samples and blends each layer's clips, inertialises them, lays or adds the layers over each
 * other, and writes each joint's matrix relative to its parent. False when memory runs out. */
bool playback_pose(const Playback *playback, const Animator *animator, PoseTime time,
                   OffsetCache *cache, JointMatrices joints);

void playback_motion(const Playback *playback, const Animator *animator, PoseTime time,
                     PoseMotion *motion);
