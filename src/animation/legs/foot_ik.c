#include "animation/legs/foot_ik.h"

#include "animation/legs/foot_placement.h"
#include "animation/legs/pelvis.h"
#include "animation/legs/prediction.h"
#include "animation/legs/warping.h"

/* Seconds. After a longer gap than MAX_FRAME_TIME the last frame says nothing of this one. */
#define MAX_FRAME_TIME 0.26
#define FADE_TIME 0.1f

/* Of RAISING_SPEED: a foot that is climbing already is raised only as much as brings it to this. */
#define MAX_TOTAL_RAISING 1.3f

#define MAX_STRETCH 0.995f /* of a leg, unless its clip is straighter: a knee that locks snaps */
#define MIN_IK_SHARE 0.5f  /* of what is playing, that must want its feet placed */

/* Of the length that a leg is short by. One that is nearly level would have to swing far to make up
 * a little. */
#define MAX_RAISE 1.6f
#define RAISING_SPEED 3.0f /* leg lengths a second, plus half of the body's speed */

/* Metres. Moving a foot to allow for its shin bends that again, by a small part of the move. */
#define MIN_SKIN_ERROR 1e-4f
#define SKIN_RECHECK_ERROR 2e-3f

/* Takes a place in the last ground frame into this one. */
typedef struct FrameChange {
    versors turn;
    vec3s shift;
} FrameChange;

static FrameChange change_since_last_frame(const FootIk *state, const LegInput *input, float dt) {
    const Pose *now = &input->relative;
    if (state->carrier == input->ground.carrier) {
        vec3s origin =
            unrotate(now->rotation, point_offset(now->position, state->relative.position));
        return (FrameChange){
            glms_quat_mul(glms_quat_conjugate(now->rotation), state->relative.rotation),
            vec3_add_scaled(origin, input->drift, dt)};
    }
    /* It has stepped on to another platform, which its feet are taken to have been on already. */
    now = &input->ground.pose;
    vec3s origin = unrotate(now->rotation, point_offset(now->position, state->pose.position));
    return (FrameChange){small_rotation(vec3_of(0, input->turn_rate * dt, 0)),
                         vec3_add_scaled(origin, input->carried_velocity, dt)};
}

static void turn_foot(Foot *foot, versors turn) {
    vec3s *vectors[] = {&foot->centre,       &foot->print.centre,   &foot->wanted,
                        &foot->origin,       &foot->path.start,     &foot->right,
                        &foot->normal,       &foot->print.normal,   &foot->print.right,
                        &foot->wanted_right, &foot->path.direction, &foot->slope};
    for (size_t i = 0; i < COUNT_OF(vectors); i++) *vectors[i] = rotate(turn, *vectors[i]);
    foot->path.direction.y = foot->slope.y = 0;
    foot->turn = glms_quat_mul(turn, foot->turn);
}

static void carry_foot(Foot *foot, const FrameChange *change) {
    float height = foot->centre.y;
    if (rotation_turns(change->turn)) turn_foot(foot, change->turn);
    foot->centre = glms_vec3_add(foot->centre, change->shift);
    foot->print.centre = glms_vec3_add(foot->print.centre, change->shift);
    foot->wanted = glms_vec3_add(foot->wanted, change->shift);
    foot->origin = glms_vec3_add(foot->origin, change->shift);
    foot->path.start = glms_vec3_add(foot->path.start, change->shift);
    foot->ramp += foot->centre.y - height;
    foot->level += foot->centre.y - height;
}

static void follow_on(FootFrame *frame) {
    FootIk *state = frame->state;
    const LegInput *input = frame->input;
    double elapsed = input->time - state->time;
    frame->fresh = !state->started || elapsed < 0 || elapsed > MAX_FRAME_TIME;
    frame->dt = frame->fresh ? 0 : (float)elapsed;
    if (frame->fresh) {
        *state = (FootIk){.started = true, .warp.heading = ROTATION_NONE};
    } else if (state->weight > 0) {
        FrameChange change = change_since_last_frame(state, input, frame->dt);
        for (int i = 0; i < frame->animator->leg_count; i++) carry_foot(&state->feet[i], &change);
        for (int i = 0; i < frame->animator->leg_count / 2; i++) {
            state->girdles[i].level += change.shift.y;
            state->girdles[i].target += change.shift.y;
        }
        state->warp.velocity = level_part(rotate(change.turn, state->warp.velocity));
        state->warp.slope = level_part(rotate(change.turn, state->warp.slope));
    }
    state->time = input->time;
    state->carrier = input->ground.carrier;
    state->relative = input->relative;
    state->pose = input->ground.pose;
}

static TwoBone limb_of(const Leg *leg) { return (TwoBone){leg->hip, leg->knee, leg->ankle}; }

static void read_legs(FootFrame *frame, ModelPose *pose) {
    for (int i = 0; i < frame->animator->leg_count; i++) {
        const Leg *leg = &frame->animator->legs[i];
        LegFrame *own = &frame->legs[i];
        for (int k = 0; k < leg->sole.joint_count; k++)
            own->sole.joints[k] = model_pose_matrix(pose, leg->sole.joints[k]);
        sole_pose(&leg->sole, &own->sole);
        own->ankle = matrix_position(own->sole.joints[0]);
        own->risen = 0;
        own->hip = model_pose_position(pose, leg->hip);
        own->reach = two_bone_reach(pose, limb_of(leg));
    }
}

/* The weight goes straight to 1, as a foot that was only partly held would slide. What has been
 * faded out is taken off the state instead, so that nothing jumps. */
static void take_over(FootFrame *frame) {
    FootIk *state = frame->state;
    versors tilt = frame->input->tilt;
    float weight = state->weight;
    state->warp = (Warp){.heading = glms_quat_nlerp(ROTATION_NONE, state->warp.heading, weight),
                         .velocity = frame->input->velocity};
    state->rise *= weight;
    state->pitch *= weight;
    state->weight = 1;
    warp_update(frame);
    for (int i = 0; i < frame->animator->leg_count; i++) {
        Foot *foot = &state->feet[i];
        foot->centre =
            glms_vec3_lerp(rotate(tilt, frame->legs[i].sole.centre), foot->centre, weight);
        foot->normal = glms_vec3_normalize(glms_vec3_lerp(rotate(tilt, UP), foot->normal, weight));
        foot->raise *= weight;
        foot_begin(frame, i);
    }
    pelvis_begin(frame);
}

/* How the body is turned and moved, in the character's frame. */
typedef struct BodyMove {
    versors turn;
    vec3s pivot, shift;
} BodyMove;

static vec3s moved_by(const BodyMove *move, vec3s point) {
    vec3s turned = rotate(move->turn, glms_vec3_sub(point, move->pivot));
    return glms_vec3_add(glms_vec3_add(move->pivot, move->shift), turned);
}

/* It turns about the height of the hips, so that the legs stay under them. */
static BodyMove body_move(const FootFrame *frame, versors heading) {
    const FootIk *state = frame->state;
    versors tilt = frame->input->tilt;
    vec3s axis = glms_vec3_scale(glms_vec3_cross(UP, frame->lean), state->weight);
    versors turn = glms_quat_mul(small_rotation(unrotate(tilt, axis)), heading);
    float sine = state->pitch * state->weight;
    if (sine != 0) {
        versors pitch = glms_quat_normalize((versors){{sine, 0, 0, 1 + sqrtf(1 - sine * sine)}});
        turn = glms_quat_mul(pitch, turn);
    }
    return (BodyMove){turn, vec3_of(0, frame_hip_height(frame), 0),
                      unrotate(tilt, vec3_of(0, state->rise * state->weight, 0))};
}

static void carry_body(FootFrame *frame, versors heading) {
    const FootIk *state = frame->state;
    BodyMove last = body_move(frame, heading);
    vec3s hips[ANIMATOR_MAX_FEET];
    for (int i = 0; i < frame->animator->leg_count; i++) {
        vec3s home = girdle_home(frame, i / 2);
        hips[i] = rotate(frame->input->tilt, moved_by(&last, frame->legs[i].hip));
        hips[i].y -= state->rise - state->pitch * home.z;
    }
    pelvis_update(frame, hips);
}

static vec3s raised_ankle(const FootFrame *frame, int index) {
    const Foot *foot = &frame->state->feet[index];
    return vec3_add_scaled(foot_ankle(frame, index), foot->normal, foot->raise);
}

/* Where the ankle goes. A foot that is out of reach is raised, as far as it can be in the time,
 * since one that was only pulled toward the hip could be pulled into a step. */
static vec3s within_reach(const FootFrame *frame, int index, vec3s hip) {
    Foot *foot = &frame->state->feet[index];
    vec3s leg = glms_vec3_sub(hip, foot_ankle(frame, index));
    float distance = glms_vec3_norm(leg), height = glms_vec3_dot(leg, foot->normal), raise = 0;
    TwoBoneReach reach = frame->legs[index].reach;
    float span = two_bone_soften((TwoBoneReach){reach.soft, MAX_STRETCH * reach.full}, distance);
    if (span < distance && height > 0) {
        raise = height - sqrtf(glm_max(span * span - distance * distance + height * height, 0));
        raise = glm_min(raise, MAX_RAISE * (distance - span));
    }
    float max =
        (RAISING_SPEED * frame->animator->legs[index].length + frame->speed / 2) * frame->dt;
    float risen = frame->legs[index].risen;
    float up = glm_clamp(MAX_TOTAL_RAISING * max - risen, 0, max);
    foot->raise = frame->fresh ? raise : glm_clamp(raise, foot->raise - max, foot->raise + up);
    vec3s ankle = raised_ankle(frame, index);
    return span < distance
               ? glms_vec3_add(hip, vec3_no_longer_than(glms_vec3_sub(ankle, hip), span))
               : ankle;
}

/* Skin that follows the shin is not where the foot was placed for, now that the knee has bent. */
static void allow_for_shin(FootFrame *frame, int index, ModelPose *pose, vec3s bend) {
    const Leg *leg = &frame->animator->legs[index];
    float error = INFINITY;
    for (int pass = 0; pass < 2 && error > SKIN_RECHECK_ERROR; pass++) {
        mat4s ankle = model_pose_matrix(pose, leg->ankle);
        mat4s shin = model_pose_matrix(pose, leg->sole.joints[leg->sole.shin]);
        foot_bend_shin(frame, index, glms_mat4_mul(glms_mat4_inv(ankle), shin));
        vec3s target = unrotate(frame->input->tilt, raised_ankle(frame, index));
        error = glms_vec3_distance(target, matrix_position(ankle));
        if (error > MIN_SKIN_ERROR)
            two_bone_solve(pose, limb_of(leg),
                           &(TwoBoneGoal){target, bend, ROTATION_NONE, ROTATION_NONE});
    }
}

static void pose_body(FootFrame *frame, ModelPose *pose, versors heading) {
    FootIk *state = frame->state;
    versors tilt = frame->input->tilt;
    BodyMove move = body_move(frame, heading);
    model_pose_move(pose, NO_JOINT, move.turn, move.pivot, move.shift);
    warp_untwist_spine(frame, pose, heading, rotate(move.turn, UP));
    versors swivel =
        glms_quat_mul(glms_quat_nlerp(ROTATION_NONE, state->warp.heading, state->weight),
                      glms_quat_conjugate(heading));
    for (int i = 0; i < frame->animator->leg_count; i++) {
        const Leg *leg = &frame->animator->legs[i];
        const LegFrame *own = &frame->legs[i];
        vec3s hip = rotate(tilt, model_pose_position(pose, leg->hip));
        vec3s ankle = unrotate(tilt, within_reach(frame, i, hip));
        versors turn = glms_quat_mul(glms_quat_conjugate(tilt), state->feet[i].turn);
        if (state->weight < 1) {
            ankle = glms_vec3_lerp(own->ankle, ankle, state->weight);
            turn = glms_quat_nlerp(ROTATION_NONE, turn, state->weight);
        }
        vec3s bend = model_pose_vector(pose, leg->hip, leg->bend);
        turn = glms_quat_mul(turn, glms_quat_conjugate(move.turn));
        two_bone_solve(pose, limb_of(leg), &(TwoBoneGoal){ankle, bend, swivel, turn});
        if (leg->sole.shin && state->feet[i].planted) allow_for_shin(frame, i, pose, bend);
        state->feet[i].posed = own->sole;
    }
}

/* The feet are taken over as soon as a fade toward that begins, or they would slide through it;
 * and never during a fade the other way. */
static bool wants_placing(const FootFrame *frame, float share) {
    FootIk *state = frame->state;
    if (frame->dt == 0 && !frame->fresh) return state->weight == 1;
    float last = frame->fresh ? share : state->share;
    state->share = share;
    return share > last || (share >= MIN_IK_SHARE && (share == last || state->weight == 1));
}

void foot_ik_apply(FootIk *state, const Animator *animator, const PoseMotion *motion,
                   const LegInput *input, ModelPose *pose) {
    FootFrame frame;
    frame.state = state;
    frame.animator = animator;
    frame.input = input;
    frame.clips = &motion->clips;
    follow_on(&frame);
    bool is_active = wants_placing(&frame, motion->ik) && input->grounded;
    if (!is_active) state->weight = glm_max(state->weight - frame.dt / FADE_TIME, 0);
    if (!is_active && state->weight == 0) return;

    read_legs(&frame, pose);
    prediction_begin(&frame);
    if (is_active && state->weight < 1)
        take_over(&frame);
    else
        warp_update(&frame);
    for (int i = 0; i < animator->leg_count; i++) (is_active ? foot_update : foot_coast)(&frame, i);
    versors heading = warp_pelvis_heading(&frame);
    if (is_active) carry_body(&frame, heading);
    pose_body(&frame, pose, heading);
}
