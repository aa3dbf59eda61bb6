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

static QuatA twist_between(Vec3A from, Vec3A to) { return quata_between(from, to, UP); }

static void orient(const FootFrame *frame, Foot *foot, Nominal nominal) {
    foot->turn = quata_mul(foot->twist, frame->state->warp.heading);
    if (foot->normal[Y] < 1)
        foot->turn = quata_mul(quata_between(UP, foot->normal, vec3a_of(1, 0, 0)), foot->turn);
    foot->right = quata_rotate(foot->twist, nominal.right);
}

static void remember_offset(Foot *foot, Nominal nominal) {
    foot->offset = foot->centre - nominal.centre;
}

static Vec3A from_centre(QuatA turn, const Sole *sole, const PosedSole *posed, int32_t point) {
    return quata_rotate(turn, sole_point(sole, posed, point) - posed->centre);
}

static Vec3A last_drawn(const FootFrame *frame, int index, int32_t point) {
    const LegFrame *own = &frame->legs[index];
    return own->last_centre + from_centre(own->last_turn, &frame->animator->legs[index].sole,
                                          &frame->state->feet[index].posed, point);
}

/* The point of a sole that bears the weight: the lowest that does not hang over a nosing. */
static int32_t bearing_point(FootFrame *frame, int index) {
    const Footprint *print = &frame->state->feet[index].print;
    PosedSole *posed = &frame->legs[index].sole;
    int32_t point = posed->lowest;
    uint32_t left_out = 0;
    while (print->is_near_edge && footprint_overhang(print, last_drawn(frame, index, point)) > 0) {
        if (left_out >> point & 1) return posed->lowest;
        left_out |= 1u << point;
        point = frame->kernels
                    ->lowest_point(&frame->animator->legs[index].sole, posed->joints, left_out)
                    .index;
    }
    return point;
}

/* The foot rolls as the clips have it, over that point. */
static void roll(FootFrame *frame, int index) {
    const Sole *sole = &frame->animator->legs[index].sole;
    const LegFrame *own = &frame->legs[index];
    Foot *foot = &frame->state->feet[index];
    int32_t point = bearing_point(frame, index);
    Vec3A support = last_drawn(frame, index, point);
    /* Square to the ground, so that a point which is coming down on a slope does not slip. */
    support = foot->print.centre + vec3a_flatten(support - foot->print.centre, foot->normal);
    foot->centre = support - from_centre(foot->turn, sole, &own->sole, point);
    /* Toes that dipped over the nosing would come back into the riser. */
    if (point != own->sole.lowest)
        foot->centre +=
            foot->normal * (sole_point(sole, &own->sole, point)[Y] - own->sole.centre[Y]);
    foot->ramp = foot->level = foot->centre[Y];
}

static void hold(FootFrame *frame, int index, Nominal nominal) {
    LegFrame *own = &frame->legs[index];
    Foot *foot = &frame->state->feet[index];
    own->last_centre = foot->centre;
    own->last_turn = foot->turn;
    foot->twist =
        twist_between(nominal.right, vec3a_unit_or(level_part(foot->right), nominal.right));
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
        now.centre[Y] = plane_height(VEC3A_ZERO, to_ground_frame(frame, UP), now.centre);
    float change = fabsf(now.centre[Y] - foot->print.centre[Y]);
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
    float twist = fabsf(foot->twist[Y]);
    if (is_further_than(foot->centre, nominal.centre, MAX_OFFSET * leg->length) ||
        twist > MAX_TWIST || vec3a_dot(foot_overreach(frame, index), frame->input->velocity) > 0)
        return true;
    if (frame->legs[index].times.up < NEVER || !all_are_planted(frame)) return false;
    Vec3A place = warp_centre(frame, index, predict_sample(frame, index, 0).centre);
    return is_further_than(foot->wanted, place, MAX_STRAY * leg->length) || twist > MAX_STRAY_TWIST;
}

void foot_begin(FootFrame *frame, int index) {
    const Leg *leg = &frame->animator->legs[index];
    const FootGround *ground = &frame->input->ground;
    Foot *foot = &frame->state->feet[index];
    Nominal nominal = nominal_of(frame, index);
    StanceTimes times = frame->legs[index].times = predict_stance(frame, index, false);
    Vec3A under = frame->fresh ? nominal.centre
                               : vec3a_of(foot->centre[X], nominal.centre[Y], foot->centre[Z]);
    bool is_planted = frame->fresh && times.down <= 0;
    foot->print = (is_planted ? footprint_fit : footprint_rest)(ground, leg, under, nominal.right);
    foot->level = foot->print.centre[Y];
    if (frame->fresh) {
        foot->centre = foot->print.centre +
                       UP * (is_planted ? 0 : glm_max(frame->legs[index].sole.centre[Y], 0));
        foot->normal = foot->print.normal;
    }
    foot->twist = QUATA_NONE;
    foot->slope = level_part(foot->print.normal) / -foot->print.normal[Y];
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

void foot_bend_shin(FootFrame *frame, int index) {
    sole_pose(&frame->animator->legs[index].sole, frame->kernels, &frame->legs[index].sole);
    if (frame->legs[index].is_held) roll(frame, index);
}

void foot_coast(FootFrame *frame, int index) {
    Foot *foot = &frame->state->feet[index];
    Nominal nominal = nominal_of(frame, index);
    float lifted = frame->legs[index].sole.centre[Y] - foot->posed.centre[Y];
    foot->centre = nominal.centre + foot->offset + UP * lifted;
    foot->planted = frame->legs[index].is_held = false;
    orient(frame, foot, nominal);
    remember_offset(foot, nominal);
}
