#include "animation/foot_placement.h"

#include "math/exact.h"
#include "math/rotation.h"
#include "math/yaw.h"

#include <string.h>

/* Seconds. */
#define STEP_TIME 0.25f
#define RELEASE_TIME 0.07
#define TILT_TIME 0.04
#define MAX_SWING_TIME 1.5f
#define SWING_DOUBT 0.025f  /* by which a swing may outlast the one before */
#define SETTLE_TIME 0.15f   /* for a foot that is a whole reach in the air to follow the ground */
#define CLEARANCE_TIME 0.1f /* a moving foot is as high as it goes in this long */

/* As shares of the leg's length. */
#define MAX_OFFSET 0.4f
#define STEP_OFFSET 0.08f
#define STEP_HEIGHT 0.07f
#define MAX_CLEARANCE 0.03f
#define MAX_PLANTED_LIFT 0.2f

/* Degrees. */
#define MAX_TWIST 60
#define STEP_TWIST 25

/* A foot is planted while it moves slower than this many m/s, plus this share of the body's. */
#define STILL_SPEED 0.1f
#define STILL_SHARE 0.2f
#define LOW_STILL_SHARE 0.6f /* for a foot that all but touches the ground */

#define LOWERING_SPEED 1.0f    /* m/s */
#define MIN_GROUND_NORMAL 0.6f /* along up */
#define SWING_LEAD 1.5f        /* above 1, a foot gains its height early in the swing */

/* As shares of its lift: how far a foot's level may be below, or above, the ground under it. */
#define SINK_SHARE 0.5f
#define RAISE_SHARE 5.0f

static float lift_of(const FootFrame *frame, int index) {
    return frame->intent->feet[index].ankle.y - frame->animator->legs[index].rest.y;
}

/* Of the heel and the toe, the one that bears the weight. */
static int stiller_end(const FootIntent *foot) {
    return glms_vec3_norm2(foot->velocities[TOE]) + 1e-4f < glms_vec3_norm2(foot->velocities[HEEL]);
}

static vec3s ankle_to_toe(const FootFrame *frame, const Leg *leg) {
    return glms_vec3_sub(matrix_position(frame->joints[leg->toe]),
                         matrix_position(frame->joints[leg->ankle]));
}

/* How far above the ground the clips have the foot's lower end. */
static float clearance_of(const FootFrame *frame, int index) {
    const Leg *leg = &frame->animator->legs[index];
    float toe = frame->intent->feet[index].ankle.y + ankle_to_toe(frame, leg).y - leg->toe_height;
    return fmaxf(fminf(lift_of(frame, index), toe), 0);
}

static bool is_planted(const FootFrame *frame, int index) {
    const FootIntent *foot = &frame->intent->feet[index];
    float height = clearance_of(frame, index) / frame->animator->legs[index].length;
    float share = height < MAX_CLEARANCE ? LOW_STILL_SHARE : STILL_SHARE;
    return height < MAX_PLANTED_LIFT && glms_vec3_norm(foot->velocities[stiller_end(foot)]) <
                                            STILL_SPEED + share * frame->intent->speed;
}

/* A standing character brings a stray foot back, while the others are down. */
static bool wants_step(const FootFrame *frame, int index) {
    const FootPlacement *feet = frame->foot_ik->feet;
    for (int i = 0; i < frame->animator->leg_count; i++)
        if (!feet[i].planted) return false;
    return frame->intent->speed < STILL_SPEED &&
           (glms_vec3_norm(feet[index].offset) >
                STEP_OFFSET * frame->animator->legs[index].length ||
            fabsf(feet[index].twist) > STEP_TWIST);
}

/* The foot rises before it moves, and has arrived before it is down. */
static float step_remainder(float step_left) { return glm_smoothstep(0.15f, 0.85f, step_left); }

static void let_go(const FootFrame *frame, FootPlacement *foot) {
    float kept = 1 - frame_easing(frame, RELEASE_TIME);
    if (foot->step_left > 0) {
        float before = step_remainder(foot->step_left);
        foot->step_left = fmaxf(foot->step_left - frame->dt / STEP_TIME, 0);
        kept = before > 0 ? step_remainder(foot->step_left) / before : 0;
    }
    foot->offset = glms_vec3_scale(foot->offset, kept);
    foot->twist *= kept;
}

static versors turn_of(const FootPlacement *foot) {
    return glms_quat_mul(rotation_between(UP, foot->normal, vec3_of(1, 0, 0)),
                         rotation_about(UP, foot->twist));
}

/* Where one end of the foot was last drawn, in this frame. */
static vec3s carried(const FootFrame *frame, const FootPlacement *foot, int end) {
    vec3s place = vec3_add_scaled(foot->ends[end], UP, foot->level);
    return glms_vec3_add(rotate(frame->turn, place), frame->shift);
}

static float distance_across(vec3s a, vec3s b) {
    return glms_vec3_norm(vec3_flatten(glms_vec3_sub(a, b), UP));
}

/* Blends and fades leave feet skimming the ground, so a foot that moves is kept clear of it. */
static void lift_if_moving(const FootFrame *frame, int index, const vec3s ends[2]) {
    const Leg *leg = &frame->animator->legs[index];
    FootPlacement *foot = &frame->foot_ik->feet[index];
    if (frame->dt == 0) return;
    float moved = fminf(distance_across(ends[HEEL], carried(frame, foot, HEEL)),
                        distance_across(ends[TOE], carried(frame, foot, TOE)));
    float wanted = fminf(moved / frame->dt * CLEARANCE_TIME, MAX_CLEARANCE * leg->length);
    wanted = fmaxf(wanted, STEP_HEIGHT * leg->length * sincos_degrees(180 * foot->step_left).sin);
    foot->lift =
        fmaxf(wanted - clearance_of(frame, index), foot->lift - LOWERING_SPEED * frame->dt);
    foot->lift = fmaxf(foot->lift, 0);
}

/* Finds the offset and twist that leave a planted foot where it was last drawn. */
static void hold_foot(const FootFrame *frame, int index) {
    const Leg *leg = &frame->animator->legs[index];
    const FootIntent *intent = &frame->intent->feet[index];
    FootPlacement *foot = &frame->foot_ik->feet[index];
    if (wants_step(frame, index)) foot->step_left = 1;
    bool was_planted = foot->planted;
    foot->planted = foot->step_left == 0 && frame->support->grounded && is_planted(frame, index);
    bool held = was_planted && foot->planted;

    vec3s lateral = glms_mat4_mulv3(frame->joints[leg->ankle], leg->lateral, 0);
    if (held) {
        double was = yaw_of_direction(ROTATION_NONE, rotate(frame->turn, foot->lateral));
        double twist = yaw_delta(was, yaw_of_direction(ROTATION_NONE, lateral));
        foot->twist = glm_clamp((float)twist, -MAX_TWIST, MAX_TWIST);
    } else {
        let_go(frame, foot);
    }
    foot->lateral = rotate(rotation_about(UP, foot->twist), lateral);

    vec3s to_toe = rotate(turn_of(foot), ankle_to_toe(frame, leg));
    vec3s ankle = rotate(frame->support->lean, vec3_flatten(intent->ankle, UP));
    ankle.y = intent->ankle.y;
    vec3s ends[2] = {ankle, glms_vec3_add(ankle, to_toe)};
    if (held) {
        int end = stiller_end(intent);
        foot->offset = vec3_flatten(glms_vec3_sub(carried(frame, foot, end), ends[end]), UP);
        float excess = glms_vec3_norm(foot->offset) / (MAX_OFFSET * leg->length);
        if (excess > 1) {
            foot->offset = glms_vec3_divs(foot->offset, excess);
            foot->step_left = 1;
        }
    }
    for (int end = HEEL; end <= TOE; end++) ends[end] = glms_vec3_add(ends[end], foot->offset);
    lift_if_moving(frame, index, ends);
    for (int end = HEEL; end <= TOE; end++) foot->ends[end] = ends[end];
}

typedef struct Spot {
    vec3s point, normal; /* the normal is zero where there is no ground */
} Spot;

/* Looks about `around` metres above the plane that the character stands on. */
static Spot ground_under(const FootFrame *frame, vec3s at, float around) {
    const FootGround *support = frame->support;
    float reach = frame->animator->reach;
    vec3s leaning = rotate(support->lean, UP);
    around -= glms_vec3_dot(leaning, vec3_flatten(at, UP)) / leaning.y;
    Point from = pose_to_world(&support->pose, (Point){at.x, around + reach, at.z});
    Filter filter = support->filter;
    filter.one_way_start = glm_max(reach - support->one_way_reach, 0);
    Hit hit;
    if (!space_cast_ray(support->space, from, rotate(support->pose.rotation, vec3_of(0, -1, 0)),
                        reach + frame_depth(frame), filter, &hit))
        return (Spot){0};
    vec3s normal = unrotate(support->pose.rotation, hit.normal);
    if (hit.distance == 0 || normal.y < MIN_GROUND_NORMAL) return (Spot){0};
    return (Spot){vec3_of(at.x, around + reach - hit.distance, at.z), normal};
}

/* The height below `ankle` of a plane through the spot, tilted as the foot is. */
static float level_on(const FootPlacement *foot, Spot spot, vec3s ankle) {
    if (spot.normal.y == 0) return -INFINITY;
    vec3s across = vec3_flatten(glms_vec3_sub(spot.point, ankle), UP);
    return spot.point.y + glms_vec3_dot(foot->normal, across) / foot->normal.y;
}

/* A foot rests on the higher of what is under its ends. */
static float level_under(const FootPlacement *foot, const Spot spots[2], vec3s ankle,
                         float otherwise) {
    float level = fmaxf(level_on(foot, spots[HEEL], ankle), level_on(foot, spots[TOE], ankle));
    return isinf(level) ? otherwise : level;
}

/* A swing is expected to last as long as the one before it, and to end as far ahead of the body. */
static void time_swing(const FootFrame *frame, FootPlacement *foot) {
    foot->has_just_landed = foot->planted && foot->swung > 0;
    if (foot->has_just_landed) {
        foot->last_swing = foot->swung < MAX_SWING_TIME ? foot->swung : 0;
        memcpy(foot->landed, foot->ends, sizeof foot->landed);
    }
    if (foot->step_left > 0) foot->last_swing = foot->swung = 0;
    foot->swung = foot->planted ? 0 : foot->swung + frame->dt;
    foot->swing_left = foot->planted ? 0 : fmaxf(foot->last_swing - foot->swung, 0);
}

static float landing_level(const FootFrame *frame, const FootPlacement *foot, float seconds,
                           float otherwise) {
    vec3s ends[2];
    Spot spots[2];
    for (int end = HEEL; end <= TOE; end++) {
        ends[end] = vec3_add_scaled(foot->landed[end], frame->foot_ik->velocity, seconds);
        spots[end] = ground_under(frame, ends[end], frame->foot_ik->climb * seconds);
    }
    return level_under(foot, spots, ends[HEEL], otherwise);
}

/* In the air, a foot makes for the height at which it will land, but never sinks into a stair. */
static void find_ground(const FootFrame *frame, int index) {
    FootPlacement *foot = &frame->foot_ik->feet[index];
    Spot spots[2] = {ground_under(frame, foot->ends[HEEL], 0),
                     ground_under(frame, foot->ends[TOE], 0)};
    vec3s normal = vec3_unit_or(glms_vec3_add(spots[HEEL].normal, spots[TOE].normal), UP);
    foot->normal =
        vec3_unit_or(glms_vec3_lerp(foot->normal, normal, frame_easing(frame, TILT_TIME)), UP);
    float under = level_under(foot, spots, foot->ends[HEEL], 0);

    float lift = clearance_of(frame, index) + foot->lift, reach = frame->animator->reach;
    float share = frame_easing(frame, foot->planted ? 0 : lift / reach * SETTLE_TIME);
    float wanted = under;
    if (foot->swing_left > 0) {
        wanted = landing_level(frame, foot, foot->swing_left, under);
        float late = landing_level(frame, foot, foot->swing_left + SWING_DOUBT, under);
        foot->lowest_landing = fminf(wanted, late);
        share = fminf(SWING_LEAD * frame->dt / (foot->swing_left + frame->dt), 1);
    }
    float level = glm_lerp(foot->level + frame->shift.y, wanted, share);
    level = glm_clamp(level, under - SINK_SHARE * lift, under + RAISE_SHARE * lift);
    foot->level = glm_clamp(level, -frame_depth(frame), frame_depth(frame));
}

void foot_follow(const FootFrame *frame, int index) {
    hold_foot(frame, index);
    time_swing(frame, &frame->foot_ik->feet[index]);
    find_ground(frame, index);
}

vec3s foot_target(const FootFrame *frame, int index, versors *turn) {
    const Leg *leg = &frame->animator->legs[index];
    const FootPlacement *foot = &frame->foot_ik->feet[index];
    float weight = frame->foot_ik->weight;
    *turn = glms_quat_nlerp(ROTATION_NONE, turn_of(foot), weight);
    /* The ankle keeps its distance from a slope, which is more than that straight down. */
    vec3s target = foot->ends[HEEL];
    target.y = foot->level + (target.y + foot->lift) / foot->normal.y;
    return glms_vec3_lerp(matrix_position(frame->joints[leg->ankle]), target, weight);
}
