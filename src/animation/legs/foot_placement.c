#include "animation/legs/foot_placement.h"

#include "animation/legs/foot_swing.h"
#include "animation/legs/prediction.h"
#include "animation/legs/warping.h"

#define CHECK_TIME 0.5f /* seconds between looks at still ground under a planted foot */

/* Leg lengths a second. A foot rides on other ground than the character's that is slower. */
#define MAX_GROUND_SPEED 3.6f

/* How far a planted foot may be from where the clips have it, in leg lengths; and how far it may be
 * twisted, as the sine of half of 60°. A character that stands is stricter, and allows 25°. */
#define MAX_OFFSET 0.5f
#define MAX_TWIST 0.5f
#define MAX_STRAY 0.08f
#define MAX_STRAY_TWIST 0.22f

static Nominal nominal_of(const FootFrame *frame, int index) {
    const PosedSole *sole = &frame->legs[index].sole;
    return (Nominal){warp_centre(frame, index, sole->centre), warp_right(frame, sole->right)};
}

static versors twist_between(vec3s from, vec3s to) { return rotation_between(from, to, UP); }

static void orient(const FootFrame *frame, Foot *foot, Nominal nominal) {
    versors tilt = rotation_between(UP, foot->normal, vec3_of(1, 0, 0));
    foot->turn = glms_quat_mul(tilt, glms_quat_mul(foot->twist, frame->state->warp.heading));
    foot->right = rotate(foot->twist, nominal.right);
}

static void remember_offset(Foot *foot, Nominal nominal) {
    foot->offset = glms_vec3_sub(foot->centre, nominal.centre);
}

static vec3s from_centre(versors turn, const Sole *sole, const PosedSole *posed, int32_t point) {
    return rotate(turn, glms_vec3_sub(sole_point(sole, posed, point), posed->centre));
}

/* The foot rolls as the clips have it, over the point of its sole that bears the weight. */
static void roll(const FootFrame *frame, int index) {
    const Sole *sole = &frame->animator->legs[index].sole;
    const LegFrame *own = &frame->legs[index];
    Foot *foot = &frame->state->feet[index];
    int32_t point = own->sole.lowest;
    vec3s support =
        glms_vec3_add(own->last_centre, from_centre(own->last_turn, sole, &foot->posed, point));
    /* Square to the ground, so that a point which is coming down on a slope does not slip. */
    support = glms_vec3_add(foot->print.centre,
                            vec3_flatten(glms_vec3_sub(support, foot->print.centre), foot->normal));
    foot->centre = glms_vec3_sub(support, from_centre(foot->turn, sole, &own->sole, point));
    foot->ramp = foot->level = foot->centre.y;
}

static void hold(FootFrame *frame, int index, Nominal nominal) {
    LegFrame *own = &frame->legs[index];
    Foot *foot = &frame->state->feet[index];
    own->last_centre = foot->centre;
    own->last_turn = foot->turn;
    foot->twist =
        twist_between(nominal.right, vec3_unit_or(level_part(foot->right), nominal.right));
    foot->normal = foot->print.normal;
    orient(frame, foot, nominal);
    roll(frame, index);
}

/* False if the ground has gone from under a planted foot, or risen round it. */
static bool check_ground(const FootFrame *frame, int index) {
    Foot *foot = &frame->state->feet[index];
    foot->unchecked_time += frame->dt;
    if (!foot->print.moves && foot->unchecked_time < CHECK_TIME) return true;
    foot->unchecked_time = 0;
    Footprint now = footprint_rest(&frame->input->ground, &frame->animator->legs[index],
                                   foot->print.centre, foot->print.right);
    if (!now.is_on_ground)
        now.centre.y = plane_height(glms_vec3_zero(), rotate(frame->input->tilt, UP), now.centre);
    float change = fabsf(now.centre.y - foot->print.centre.y);
    if (now.moves && change < MAX_GROUND_SPEED * frame->animator->legs[index].length * frame->dt) {
        foot->print = now;
        return true;
    }
    return change < PLANE_TOLERANCE;
}

static bool all_are_planted(const FootFrame *frame) {
    for (int i = 0; i < frame->animator->leg_count; i++)
        if (!frame->state->feet[i].planted) return false;
    return true;
}

/* A foot that the body has left behind must move. One that is only out of place waits its turn. */
static bool must_step(const FootFrame *frame, int index, Nominal nominal) {
    const Leg *leg = &frame->animator->legs[index];
    const Foot *foot = &frame->state->feet[index];
    float twist = fabsf(foot->twist.y);
    if (level_distance(foot->centre, nominal.centre) > MAX_OFFSET * leg->length ||
        twist > MAX_TWIST ||
        glms_vec3_dot(foot_overreach(frame, index), frame->input->velocity) > 0)
        return true;
    if (frame->legs[index].times.up < NEVER || !all_are_planted(frame)) return false;
    vec3s place = warp_centre(frame, index, predict_sample(frame, index, 0).centre);
    return level_distance(foot->wanted, place) > MAX_STRAY * leg->length || twist > MAX_STRAY_TWIST;
}

void foot_begin(FootFrame *frame, int index) {
    const Leg *leg = &frame->animator->legs[index];
    const FootGround *ground = &frame->input->ground;
    Foot *foot = &frame->state->feet[index];
    Nominal nominal = nominal_of(frame, index);
    StanceTimes times = frame->legs[index].times = predict_stance(frame, index, false);
    vec3s under =
        frame->fresh ? nominal.centre : vec3_of(foot->centre.x, nominal.centre.y, foot->centre.z);
    bool is_planted = frame->fresh && times.down <= 0;
    foot->print = (is_planted ? footprint_fit : footprint_rest)(ground, leg, under, nominal.right);
    foot->level = foot->print.centre.y;
    if (frame->fresh) {
        foot->centre = vec3_add_scaled(
            foot->print.centre, UP, is_planted ? 0 : glm_max(frame->legs[index].sole.centre.y, 0));
        foot->normal = foot->print.normal;
    }
    foot->twist = ROTATION_NONE;
    foot->slope = glms_vec3_divs(level_part(foot->print.normal), -foot->print.normal.y);
    foot->left_early = false;
    foot_swing_begin(foot, glm_min(glm_max(times.down, 0), STEP_TIME));
    foot->time_gone = MIN_SWING_TIME;
    foot->wanted = nominal.centre;
    foot->planted = is_planted;
    foot->posed = frame->legs[index].sole;
    foot->needs_plan = true;
    orient(frame, foot, nominal);
    remember_offset(foot, nominal);
}

void foot_update(FootFrame *frame, int index) {
    Foot *foot = &frame->state->feet[index];
    Nominal nominal = nominal_of(frame, index);
    StanceTimes times = frame->legs[index].times = predict_stance(frame, index, false);
    if (foot->planted && frame->dt > 0) {
        bool is_lifted = times.down > 0;
        if (is_lifted || !check_ground(frame, index) || must_step(frame, index, nominal)) {
            foot->left_early = !is_lifted && times.up < EARLY_TIME;
            foot_swing_begin(foot, times.up < NEVER ? MIN_SWING_TIME : STEP_TIME);
            foot->needs_plan = true;
        }
    }
    frame->legs[index].is_held = foot->planted;
    if (foot->planted) {
        hold(frame, index, nominal);
    } else if (frame->dt > 0) {
        foot_swing_update(frame, index);
        orient(frame, foot, nominal);
    }
    remember_offset(foot, nominal);
}

void foot_bend_shin(FootFrame *frame, int index, mat4s shin) {
    const Sole *sole = &frame->animator->legs[index].sole;
    PosedSole *posed = &frame->legs[index].sole;
    posed->joints[sole->shin] = glms_mat4_mul(posed->joints[0], shin);
    sole_pose(sole, posed);
    if (frame->legs[index].is_held) roll(frame, index);
}

void foot_coast(FootFrame *frame, int index) {
    Foot *foot = &frame->state->feet[index];
    Nominal nominal = nominal_of(frame, index);
    float lifted = frame->legs[index].sole.centre.y - foot->posed.centre.y;
    foot->centre = glms_vec3_add(nominal.centre, vec3_add_scaled(foot->offset, UP, lifted));
    foot->planted = frame->legs[index].is_held = false;
    orient(frame, foot, nominal);
    remember_offset(foot, nominal);
}
