/* One frame's work on the legs, which its stages fill in as they go. */
#pragma once

#include "animation/ik/two_bone_ik.h"
#include "animation/legs/foot_track.h"
#include "animation/legs/state.h"
#include "animation/pose/pose_motion.h"

/* Seconds from now between which a foot is planted. */
typedef struct StanceTimes {
    float down, up;
} StanceTimes;

typedef struct LegFrame {
    PosedSole sole;   /* in the character's frame, as the clips have it */
    Vec3A hip, ankle; /* likewise */
    TwoBoneReach reach;
    float risen;       /* metres, by its swing on this frame */
    Vec3A origin;      /* where warping takes a foot that the clips have at the origin */
    StanceTimes times; /* of the stance that it is in, or is swinging toward */
    /* If it has been planted since the last frame, its `centre` and `turn` then: */
    bool is_held;
    Vec3A last_centre;
    QuatA last_turn;
} LegFrame;

/* A clip that is playing, with what the legs need of it. */
typedef struct TrackedClip {
    const FootTrack *tracks; /* one for each leg */
    const AnimatorState *state;
    float weight, phase;
    float frequency; /* cycles a second, as it is played; never zero */
    float period;    /* seconds; negative if the frequency is */
    bool loops;
} TrackedClip;

typedef struct FootFrame {
    FootIk *state;
    const Animator *animator;
    const LegInput *input;
    const PosedClips *clips;
    const PoseKernels *kernels;
    float dt;
    bool fresh;       /* there is no last frame to follow on from */
    float speed;      /* m/s over the ground */
    float curve_rate; /* radians/s to the right that the character's path turns by */
    Vec3A slip;       /* m/s that warping leaves their planted feet with */
    Vec3A lean;       /* as a Warp's, with that into a slope */
    /* What warping makes of X and Z: of a foot's place, and of the way that it faces. */
    Vec3A places[2], directions[2];
    LegFrame legs[ANIMATOR_MAX_FEET];
    int tracked_count;
    TrackedClip tracked[LAYER_MAX_PLAYING * MIX_MAX_CLIPS];
} FootFrame;

/* From the character's own frame, and back. */
static inline Vec3A to_ground_frame(const FootFrame *frame, Vec3A v) {
    return frame->input->is_tilted ? quata_rotate(frame->input->tilt, v) : v;
}

static inline Vec3A to_own_frame(const FootFrame *frame, Vec3A v) {
    return frame->input->is_tilted ? quata_unrotate(frame->input->tilt, v) : v;
}

/* The fraction of the way to take on this frame, to follow a target with a lag of `time`. */
static inline float frame_smoothing(const FootFrame *frame, float time) {
    return frame->fresh ? 1 : frame->dt / (time + frame->dt);
}

/* Follows a target in that way. It gets there in the end, as subnormal numbers are slow. */
static inline Float4 frame_follow(const FootFrame *frame, Float4 value, Float4 target, float time) {
    Float4 left = (value - target) * (1 - frame_smoothing(frame, time));
    return target + float4_and(float4_less(float4_splat(1e-7f), float4_abs(left)), left);
}

static inline float frame_hip_height(const FootFrame *frame) {
    return (frame->legs[0].hip[Y] + frame->legs[1].hip[Y]) / 2;
}

/* About a level or upright axis, whose length is the angle in radians. Exact only for small ones.
 */
static inline QuatA small_rotation(Vec3A axis) { return float4_normalize(axis / 2 + QUATA_NONE); }
