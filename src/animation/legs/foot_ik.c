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
#define STRAIGHT_RAISE                                                                             \
    0.01f                  /* of its length: so far it goes straight up, or it would be dragged    \
                            */
#define RAISING_SPEED 3.0f /* leg lengths a second, plus half of the body's speed */

/* Metres. Moving a foot to allow for its shin bends that again, by a small part of the move. */
#define MIN_SKIN_ERROR 1e-4f
#define SKIN_RECHECK_ERROR 2e-3f

/* Takes a place in the last ground frame into this one. */
typedef struct FrameChange {
    QuatA turn;
    Vec3A shift;
} FrameChange;

static FrameChange change_since_last_frame(const FootIk *state, const LegInput *input, float dt) {
    /* If it has stepped on to another platform, its feet are taken to have been on that already. */
    bool is_same = state->carrier == input->ground.carrier;
    const Pose *now = is_same ? &input->relative : &input->ground.pose;
    const Pose *last = is_same ? &state->relative : &state->pose;
    QuatA back = quata_conjugate(quata_of(now->rotation));
    Vec3A origin = quata_rotate(back, float4_of(point_offset(now->position, last->position)));
    if (is_same)
        return (FrameChange){quata_mul(back, quata_of(last->rotation)), origin + input->drift * dt};
    return (FrameChange){small_rotation(UP * (input->turn_rate * dt)),
                         origin + input->carried_velocity * dt};
}

static void turn_foot(Foot *foot, QuatA turn) {
    Vec3A *vectors[] = {&foot->centre,       &foot->print.centre,   &foot->wanted,
                        &foot->origin,       &foot->path.start,     &foot->right,
                        &foot->normal,       &foot->print.normal,   &foot->print.right,
                        &foot->wanted_right, &foot->path.direction, &foot->slope};
    Float4 columns[3];
    quata_to_columns(turn, columns);
    for (size_t i = 0; i < COUNT_OF(vectors); i++)
        *vectors[i] = vec3a_transform(columns, *vectors[i]);
    foot->path.direction = level_part(foot->path.direction);
    foot->slope = level_part(foot->slope);
    foot->turn = quata_mul(turn, foot->turn);
}

static void carry_foot(Foot *foot, const FrameChange *change) {
    float height = foot->centre[Y];
    if (quata_turns(change->turn)) turn_foot(foot, change->turn);
    foot->centre = foot->centre + change->shift;
    foot->print.centre = foot->print.centre + change->shift;
    foot->wanted = foot->wanted + change->shift;
    foot->origin = foot->origin + change->shift;
    foot->path.start = foot->path.start + change->shift;
    foot->ramp += foot->centre[Y] - height;
    foot->level += foot->centre[Y] - height;
}

static void follow_on(FootFrame *frame) {
    FootIk *state = frame->state;
    const LegInput *input = frame->input;
    double elapsed = input->time - state->time;
    frame->fresh = !state->started || elapsed < 0 || elapsed > MAX_FRAME_TIME;
    frame->dt = frame->fresh ? 0 : (float)elapsed;
    if (frame->fresh) {
        *state = (FootIk){.started = true, .warp.heading = QUATA_NONE};
    } else if (state->weight > 0) {
        FrameChange change = change_since_last_frame(state, input, frame->dt);
        for (int i = 0; i < frame->animator->leg_count; i++) carry_foot(&state->feet[i], &change);
        for (int i = 0; i < frame->animator->leg_count / 2; i++) {
            state->girdles[i].level += change.shift[Y];
            state->girdles[i].target += change.shift[Y];
        }
        state->warp.velocity = level_part(quata_rotate(change.turn, state->warp.velocity));
        state->warp.slope = level_part(quata_rotate(change.turn, state->warp.slope));
    }
    state->time = input->time;
    state->carrier = input->ground.carrier;
    state->relative = input->relative;
    state->pose = input->ground.pose;
}

static TwoBone limb_of(const Leg *leg) { return (TwoBone){leg->hip, leg->knee, leg->ankle}; }

static void read_legs(FootFrame *frame, ModelPose *pose) {
    model_pose_resolve_set(pose, frame->animator->leg_joints);
    for (int i = 0; i < frame->animator->leg_count; i++) {
        const Leg *leg = &frame->animator->legs[i];
        LegFrame *own = &frame->legs[i];
        for (int k = 0; k < leg->sole.joint_count; k++)
            memcpy(own->sole.joints[k], model_pose_numbers(pose, leg->sole.joints[k]),
                   sizeof(mat4s));
        sole_pose(&leg->sole, frame->kernels, &own->sole);
        own->ankle = model_pose_point(pose, leg->ankle);
        own->risen = 0;
        own->hip = model_pose_point(pose, leg->hip);
        own->reach = two_bone_reach(pose, limb_of(leg));
    }
}

/* The weight goes straight to 1, as a foot that was only partly held would slide. What has been
 * faded out is taken off the state instead, so that nothing jumps. */
static void take_over(FootFrame *frame) {
    FootIk *state = frame->state;
    float weight = state->weight;
    state->warp = (Warp){.heading = quata_nlerp(QUATA_NONE, state->warp.heading, weight),
                         .velocity = frame->input->velocity};
    state->rise *= weight;
    state->pitch *= weight;
    state->weight = 1;
    warp_update(frame);
    for (int i = 0; i < frame->animator->leg_count; i++) {
        Foot *foot = &state->feet[i];
        foot->centre =
            float4_lerp(to_ground_frame(frame, frame->legs[i].sole.centre), foot->centre, weight);
        foot->normal =
            float4_normalize(float4_lerp(to_ground_frame(frame, UP), foot->normal, weight));
        foot->raise *= weight;
        foot_begin(frame, i);
    }
    pelvis_begin(frame);
}

/* How the body is turned by its lean and its heading, in the character's frame. */
static QuatA body_turn(const FootFrame *frame, QuatA heading) {
    Vec3A axis = left_of(frame->lean) * frame->state->weight;
    return quata_mul(small_rotation(to_own_frame(frame, axis)), heading);
}

static QuatA pitched(const FootIk *state, QuatA turn) {
    float sine = state->pitch * state->weight;
    if (sine == 0) return turn;
    return quata_mul(float4_normalize((QuatA){sine, 0, 0, 1 + sqrtf(1 - sine * sine)}), turn);
}

/* It turns about the height of the hips, so that the legs stay under them. */
static Vec3A body_pivot(const FootFrame *frame) { return UP * frame_hip_height(frame); }

static void carry_body(FootFrame *frame, QuatA turn) {
    const FootIk *state = frame->state;
    Vec3A hips[ANIMATOR_MAX_FEET], pivot = body_pivot(frame);
    turn = pitched(state, turn);
    for (int i = 0; i < frame->animator->leg_count; i++) {
        hips[i] = to_ground_frame(frame, pivot + quata_rotate(turn, frame->legs[i].hip - pivot));
        if (state->pitch != 0) hips[i] += UP * (state->pitch * girdle_home(frame, i / 2)[Z]);
    }
    pelvis_update(frame, hips);
}

static Vec3A raised_ankle(const FootFrame *frame, int index) {
    const Foot *foot = &frame->state->feet[index];
    return foot_ankle(frame, index) + foot->normal * foot->raise;
}

/* Where the ankle goes. A foot that is out of reach is raised, as far as it can be in the time,
 * since one that was only pulled toward the hip could be pulled into a step. */
static Vec3A within_reach(const FootFrame *frame, int index, Vec3A hip) {
    Foot *foot = &frame->state->feet[index];
    TwoBoneReach reach = frame->legs[index].reach;
    Vec3A ankle = foot_ankle(frame, index), leg = hip - ankle;
    if (foot->raise == 0 && vec3a_length2(leg) <= reach.soft * reach.soft) return ankle;
    float distance = vec3a_length(leg), height = vec3a_dot(leg, foot->normal), raise = 0;
    float span = two_bone_soften((TwoBoneReach){reach.soft, MAX_STRETCH * reach.full}, distance);
    if (span < distance && height > 0) {
        raise = height - sqrtf(glm_max(span * span - distance * distance + height * height, 0));
        raise = glm_min(raise, glm_max(MAX_RAISE * (distance - span), STRAIGHT_RAISE * reach.full));
    }
    float max =
        (RAISING_SPEED * frame->animator->legs[index].length + frame->speed / 2) * frame->dt;
    float risen = frame->legs[index].risen;
    float up = glm_clamp(MAX_TOTAL_RAISING * max - risen, 0, max);
    foot->raise = frame->fresh ? raise : glm_clamp(raise, foot->raise - max, foot->raise + up);
    ankle += foot->normal * foot->raise;
    if (span < distance) ankle = hip + vec3a_no_longer_than(ankle - hip, span);
    return ankle;
}

/* Skin that follows the shin is not where the foot was placed for, now that the knee has bent.
 * `turn` is that of the foot, from the clips' pose. */
static void allow_for_shin(FootFrame *frame, int index, ModelPose *pose, QuatA turn) {
    const Leg *leg = &frame->animator->legs[index];
    LegFrame *own = &frame->legs[index];
    Float4 *shin = own->sole.joints[leg->sole.shin];
    float error = INFINITY;
    for (int pass = 0; pass < 2 && error > SKIN_RECHECK_ERROR; pass++) {
        Vec3A ankle = model_pose_point(pose, leg->ankle);
        SubtreeChange back = subtree_change_of(NO_JOINT, quata_conjugate(turn), ankle, own->ankle);
        const float *solved = model_pose_numbers(pose, leg->sole.joints[leg->sole.shin]);
        for (size_t i = X; i <= W; i++)
            shin[i] = vec3a_transform(back.columns, float4_load(solved + 4 * i));
        shin[W] += back.columns[W];
        foot_bend_shin(frame, index);
        Vec3A target = to_own_frame(frame, raised_ankle(frame, index));
        error = vec3a_length(target - ankle);
        Vec3A bend = model_pose_vector(pose, leg->hip, leg->bend);
        if (error > MIN_SKIN_ERROR)
            two_bone_solve(pose, limb_of(leg),
                           &(TwoBoneGoal){target, bend, QUATA_NONE, QUATA_NONE});
    }
}

/* From the clips' pose, in the character's frame. */
static QuatA foot_turn(const FootFrame *frame, int index) {
    const FootIk *state = frame->state;
    QuatA turn = state->feet[index].turn;
    if (frame->input->is_tilted) turn = quata_mul(quata_conjugate(frame->input->tilt), turn);
    return state->weight < 1 ? quata_nlerp(QUATA_NONE, turn, state->weight) : turn;
}

/* `turn` is the body's, and `heading` the part of that which is toward the legs' heading. */
static void pose_body(FootFrame *frame, ModelPose *pose, QuatA heading, QuatA turn) {
    FootIk *state = frame->state;
    const Leg *legs = frame->animator->legs;
    Vec3A pivot = body_pivot(frame);
    Vec3A moved = pivot + to_own_frame(frame, UP * (state->rise * state->weight));
    SubtreeChange changes[1 + ANIMATOR_MAX_FEET * TWO_BONE_CHANGES];
    changes[0] = subtree_change_of(NO_JOINT, turn, pivot, moved);
    QuatA swivel = state->warp.heading;
    if (state->weight < 1) swivel = quata_nlerp(QUATA_NONE, swivel, state->weight);
    swivel = quata_mul(quata_mul(swivel, quata_conjugate(heading)), turn);

    Vec3A hips[ANIMATOR_MAX_FEET];
    TwoBoneGoal goals[ANIMATOR_MAX_FEET];
    for (int i = 0; i < frame->animator->leg_count; i++) {
        hips[i] = moved + vec3a_transform(changes[0].columns, frame->legs[i].hip - pivot);
        Vec3A ankle = to_own_frame(frame, within_reach(frame, i, to_ground_frame(frame, hips[i])));
        if (state->weight < 1) ankle = float4_lerp(frame->legs[i].ankle, ankle, state->weight);
        goals[i] = (TwoBoneGoal){ankle, model_pose_vector(pose, legs[i].hip, legs[i].bend), swivel,
                                 foot_turn(frame, i)};
    }
    size_t count = 1;
    for (int i = 0; i < frame->animator->leg_count; i++)
        count += two_bone_changes(pose, limb_of(&legs[i]), hips[i], &goals[i], changes + count);
    model_pose_change(pose, changes, count);
    warp_untwist_spine(frame, pose, heading, changes[0].columns[Y]);
    for (int i = 0; i < frame->animator->leg_count; i++) {
        if (legs[i].sole.shin && state->feet[i].planted)
            allow_for_shin(frame, i, pose, goals[i].end_turn);
        state->feet[i].posed = frame->legs[i].sole;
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

void foot_ik_prefetch(const FootIk *state, const Animator *animator) {
    prefetch_bytes(state, offsetof(FootIk, feet) + (size_t)animator->leg_count * sizeof(Foot));
}

void foot_ik_apply(FootIk *state, const Animator *animator, const PoseMotion *motion,
                   const LegInput *input, ModelPose *pose) {
    FootFrame frame;
    frame.state = state;
    frame.animator = animator;
    frame.input = input;
    frame.clips = &motion->clips;
    frame.kernels = pose->kernels;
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
    QuatA heading = warp_pelvis_heading(&frame), turn = body_turn(&frame, heading);
    for (int i = 0; i < animator->leg_count; i++) (is_active ? foot_update : foot_coast)(&frame, i);
    if (is_active) carry_body(&frame, turn);
    pose_body(&frame, pose, heading, pitched(state, turn));
}
