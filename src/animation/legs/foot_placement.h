/* The part of foot IK that places one foot. */
#pragma once

#include "animation/legs/foot_ik_state.h"
#include "animation/pose/model_pose.h"
#include "animation/pose/pose_motion.h"
#include "math/smooth.h"

#define UP vec3_of(0, 1, 0)

/* One frame's work. */
typedef struct FootFrame {
    FootIk *foot_ik;
    const Animator *animator;
    const PoseMotion *motion;
    const FootGround *ground;
    ModelPose *pose;
    float dt;
    bool fresh;   /* there is no last frame to follow on from */
    versors turn; /* with `shift`, takes the last frame's places into this frame */
    vec3s shift;
} FootFrame;

static inline float frame_smoothing(const FootFrame *frame, double time) {
    return frame->fresh ? 1 : (float)smoothing_factor(time, frame->dt);
}

/* How far down to look. A long body that lies level has ground far below one end, on a slope. */
static inline float frame_ray_depth(const FootFrame *frame) {
    return frame->animator->ik_reach + frame->animator->wheelbase;
}

/* Brings the foot's placement up to date. */
void foot_update(const FootFrame *frame, int index);

/* Where the ankle goes, and how the foot turns, at the weight that IK has. */
vec3s foot_target(const FootFrame *frame, int index, versors *turn);
