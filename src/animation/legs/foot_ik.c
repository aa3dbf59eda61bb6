#include "animation/legs/foot_ik.h"

#include "animation/ik/two_bone_ik.h"
#include "animation/legs/foot_placement.h"
#include "math/exact.h"
#include "math/rotation.h"

/* Seconds. After a longer gap than MAX_FRAME_TIME the last frame says nothing of this one. */
#define MAX_FRAME_TIME 0.25
#define FADE_TIME 0.1f
#define PELVIS_TIME 0.07
#define VELOCITY_TIME 0.05
#define CLIMB_TIME 0.2
#define PITCH_TIME 0.15

#define MAX_CROUCH 0.1f        /* of a leg's length, for a foot that has been left behind */
#define MAX_PITCH 35           /* degrees */
#define MAX_SINKING_SPEED 3.0f /* m/s */
#define SINKING_SPEED 1.0f     /* m/s at which the body comes down to where a foot will land */

static void relate_to_last_frame(FootFrame *frame) {
    FootIk *foot_ik = frame->foot_ik;
    const FootGround *ground = frame->ground;
    double elapsed = ground->time - foot_ik->time;
    frame->fresh = !foot_ik->started || elapsed < 0 || elapsed > MAX_FRAME_TIME;
    frame->dt = frame->fresh ? 0 : (float)elapsed;
    frame->turn = ROTATION_NONE;
    if (frame->fresh) *foot_ik = (FootIk){.started = true};
    for (int i = 0; frame->fresh && i < ANIMATOR_MAX_FEET; i++) foot_ik->feet[i].normal = UP;
    if (!frame->fresh && foot_ik->carrier == ground->carrier) {
        frame->turn = glms_quat_mul(glms_quat_conjugate(ground->relative.rotation),
                                    foot_ik->relative.rotation);
        Point origin = pose_to_local(&ground->relative, foot_ik->relative.position);
        frame->shift = vec3_add_scaled(vec3_from_point(origin), ground->drift, frame->dt);
    }
    foot_ik->time = ground->time;
    foot_ik->carrier = ground->carrier;
    foot_ik->relative = ground->relative;
}

static void follow_velocity(const FootFrame *frame) {
    FootIk *foot_ik = frame->foot_ik;
    if (frame->dt == 0) return;
    vec3s velocity = glms_vec3_divs(frame->shift, -frame->dt);
    foot_ik->velocity = glms_vec3_lerp(foot_ik->velocity, vec3_flatten(velocity, UP),
                                       frame_smoothing(frame, VELOCITY_TIME));
    if (!frame->ground->grounded) velocity.y = foot_ik->climb = 0;
    foot_ik->climb = glm_lerp(foot_ik->climb, velocity.y, frame_smoothing(frame, CLIMB_TIME));
    /* The capsule jumps at each stair; the body does not. */
    float jump = (velocity.y - foot_ik->climb) * frame->dt;
    foot_ik->pelvis -= jump;
    foot_ik->pelvis_target -= jump;
}

/* Feet that are gathered under the body say little of the slope, and so count for little. */
static void pitch_body(const FootFrame *frame) {
    float rise = 0, run = 0;
    for (int i = 0; i < 4; i++) {
        float side = i < 2 ? 0.5f : -0.5f;
        rise += side * frame->foot_ik->feet[i].level;
        run -= side * frame->foot_ik->feet[i].ends[HEEL].z;
    }
    vec3s ahead = rotate(frame->ground->lean, vec3_of(0, 0, -1));
    double missing_pitch = atan2_degrees(rise, fabsf(run)) - atan2_degrees(ahead.y, -ahead.z);
    float pitch = glm_clamp((float)missing_pitch, -MAX_PITCH, MAX_PITCH);
    float fraction =
        frame_smoothing(frame, PITCH_TIME) * glm_clamp_zo(run / frame->animator->wheelbase);
    frame->foot_ik->pitch = glm_lerp(frame->foot_ik->pitch, pitch, fraction);
}

/* How far the body can rise, or must sink, for a leg to reach an ankle at `target`. */
static float headroom(const FootFrame *frame, const Leg *leg, vec3s target) {
    vec3s span = glms_vec3_sub(model_pose_position(frame->pose, leg->hip), target);
    float reach = two_bone_reach(frame->pose, (TwoBone){leg->hip, leg->knee, leg->ankle}).soft;
    float across = fminf(glms_vec3_norm(vec3_flatten(span, UP)), 0.9f * reach);
    return sqrtf(reach * reach - across * across) - span.y;
}

/* The highest that the body may be: within reach of a planted foot, and on its way down to a foot
 * that is about to land. */
static float max_pelvis_height(const FootFrame *frame, int index, vec3s target) {
    FootPlacement *foot = &frame->foot_ik->feet[index];
    if (foot->planted) {
        const Leg *leg = &frame->animator->legs[index];
        float room = headroom(frame, leg, glms_vec3_sub(target, foot->offset));
        if (foot->has_just_landed) foot->spare = room - foot->level;
        return fmaxf(headroom(frame, leg, target), room - MAX_CROUCH * leg->length);
    }
    if (foot->swing_left == 0) return INFINITY;
    return foot->lowest_landing + foot->spare +
           (SINKING_SPEED - frame->foot_ik->climb) * foot->swing_left;
}

/* It rests as low as the lowest foot's ground, and is smoothed twice so as to start gently. */
static float pelvis_height(const FootFrame *frame, const vec3s *targets, versors tilt) {
    FootIk *foot_ik = frame->foot_ik;
    float lowest = INFINITY, ceiling = INFINITY;
    for (int i = 0; i < frame->animator->leg_count; i++) {
        const FootPlacement *foot = &foot_ik->feet[i];
        vec3s stance = vec3_flatten(frame->motion->feet[i].ankle, UP);
        lowest = fminf(lowest, foot->level - rotate(tilt, stance).y);
        ceiling = fminf(ceiling, max_pelvis_height(frame, i, targets[i]));
    }
    float fraction = frame_smoothing(frame, PELVIS_TIME);
    foot_ik->pelvis_target = fminf(glm_lerp(foot_ik->pelvis_target, lowest, fraction), ceiling);
    float height = fminf(glm_lerp(foot_ik->pelvis, foot_ik->pelvis_target, fraction), ceiling);
    if (!frame->fresh) height = fmaxf(height, foot_ik->pelvis - MAX_SINKING_SPEED * frame->dt);
    foot_ik->pelvis = glm_clamp(height, -frame_ray_depth(frame), frame->animator->ik_reach);
    return foot_ik->pelvis * foot_ik->weight;
}

static void place_body(const FootFrame *frame) {
    const Animator *animator = frame->animator;
    float weight = frame->foot_ik->weight;
    vec3s zero = glms_vec3_zero(), targets[ANIMATOR_MAX_FEET];
    versors lean = frame->ground->lean, pitch = ROTATION_NONE, turns[ANIMATOR_MAX_FEET];
    model_pose_move(frame->pose, NO_JOINT, lean, zero, zero);
    for (int i = 0; i < animator->leg_count; i++) targets[i] = foot_target(frame, i, &turns[i]);
    if (animator->wheelbase > 0) {
        pitch_body(frame);
        pitch = rotation_about(vec3_of(1, 0, 0), frame->foot_ik->pitch * weight);
        /* About the height of the hips, so that the legs stay under them. */
        vec3s pivot = vec3_of(0, model_pose_position(frame->pose, animator->legs[0].hip).y, 0);
        model_pose_move(frame->pose, NO_JOINT, pitch, pivot, zero);
    }
    float rise = pelvis_height(frame, targets, glms_quat_mul(pitch, lean));
    model_pose_move(frame->pose, NO_JOINT, ROTATION_NONE, zero, vec3_of(0, rise, 0));
    versors upright =
        glms_quat_conjugate(glms_quat_mul(pitch, glms_quat_nlerp(ROTATION_NONE, lean, weight)));
    for (int i = 0; i < animator->leg_count; i++) {
        const Leg *leg = &animator->legs[i];
        two_bone_solve(frame->pose, (TwoBone){leg->hip, leg->knee, leg->ankle},
                       &(TwoBoneGoal){targets[i], vec3_of(0, 0, -1), ROTATION_NONE,
                                      glms_quat_mul(turns[i], upright)});
    }
    model_pose_move(frame->pose, NO_JOINT, glms_quat_conjugate(lean), zero, zero);
}

void foot_ik_apply(FootIk *foot_ik, const Animator *animator, const PoseMotion *motion,
                   const FootGround *ground, ModelPose *pose) {
    FootFrame frame = {foot_ik, animator, motion, ground, pose, .dt = 0};
    relate_to_last_frame(&frame);
    follow_velocity(&frame);
    float wanted = ground->grounded ? fminf(motion->ik, 1) : 0;
    float max_change = frame.fresh ? 1 : frame.dt / FADE_TIME;
    foot_ik->weight += glm_clamp(wanted - foot_ik->weight, -max_change, max_change);
    for (int i = 0; i < animator->leg_count; i++) foot_update(&frame, i);
    if (foot_ik->weight > 0)
        place_body(&frame);
    else
        foot_ik->pelvis = foot_ik->pelvis_target = foot_ik->pitch = 0;
}
