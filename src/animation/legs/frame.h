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
    vec3s hip, ankle; /* likewise */
    TwoBoneReach reach;
    float risen;       /* metres, by its swing on this frame */
    vec3s origin;      /* where warping takes a foot that the clips have at the origin */
    StanceTimes times; /* of the stance that it is in, or is swinging toward */
    /* If it has been planted since the last frame, its `centre` and `turn` then: */
    bool is_held;
    vec3s last_centre;
    versors last_turn;
} LegFrame;

/* A clip that is playing, with what the legs need of it. */
typedef struct TrackedClip {
    const FootTrack *tracks; /* one for each leg */
    const AnimatorState *state;
    float weight, phase;
    float frequency; /* cycles a second, as it is played; never zero */
    float stride;    /* metres that it covers in a cycle */
    bool loops;
} TrackedClip;

typedef struct FootFrame {
    FootIk *state;
    const Animator *animator;
    const LegInput *input;
    const PosedClips *clips;
    float dt;
    bool fresh; /* there is no last frame to follow on from */

    float speed;      /* m/s over the ground */
    vec3s slip;       /* m/s that warping leaves their planted feet with */
    float curve_rate; /* radians/s to the right that the character's path turns by */
    vec3s lean;       /* as a Warp's, with that into a slope */
    /* What warping makes of X and Z: of a foot's place, and of the way that it faces. */
    vec3s places[2], directions[2];
    LegFrame legs[ANIMATOR_MAX_FEET];
    int tracked_count;
    TrackedClip tracked[LAYER_MAX_PLAYING * MIX_MAX_CLIPS];
} FootFrame;

/* The fraction of the way to take on this frame, to follow a target with a lag of `time`. */
static inline float frame_smoothing(const FootFrame *frame, float time) {
    return frame->fresh ? 1 : frame->dt / (time + frame->dt);
}

static inline float frame_hip_height(const FootFrame *frame) {
    return (frame->legs[0].hip.y + frame->legs[1].hip.y) / 2;
}

/* About a level or upright axis, whose length is the angle in radians. Exact only for small ones.
 */
static inline versors small_rotation(vec3s axis) {
    return glms_quat_normalize((versors){{axis.x / 2, axis.y / 2, axis.z / 2, 1}});
}
