#include "animation/legs/foot_placement.h"

#include "math/exact.h"
#include "math/rotation.h"
#include "math/yaw.h"

#include <string.h>

/* Seconds. */
#define STEP_TIME 0.25f
#define RELEASE_TIME 0.07
#define TILT_TIME 0.04
#define MAX_SWING_TIME 1.5f
#define SWING_TIME_MARGIN 0.025f /* by which a swing may outlast the one before */
#define SETTLE_TIME 0.15f   /* for a foot that is a whole reach in the air to follow the ground */
#define CLEARANCE_TIME 0.1f /* a moving foot is as high as it goes in this long */

/* As fractions of the leg's length. */
#define MAX_OFFSET 0.4f
#define STEP_OFFSET 0.08f
#define STEP_HEIGHT 0.07f
#define MAX_CLEARANCE 0.03f
#define MAX_PLANTED_LIFT 0.2f

/* Degrees. */
#define MAX_TWIST 60
#define STEP_TWIST 25

/* A foot is planted while it moves slower than this many m/s, plus this fraction of the body's. */
#define STILL_SPEED 0.1f
#define STILL_FRACTION 0.2f
#define LOW_STILL_FRACTION 0.6f /* for a foot that all but touches the ground */

#define LOWERING_SPEED 1.0f    /* m/s */
#define MIN_GROUND_NORMAL 0.6f /* along up */
#define SWING_LEAD 1.5f        /* above 1, a foot gains its height early in the swing */

/* As fractions of its lift: how far a foot's level may be below, or above, the ground under it. */
#define SINK_FRACTION 0.5f
#define RAISE_FRACTION 5.0f

static float lift_of(const FootFrame *frame, int index) {
    return frame->motion->feet[index].ankle.y - frame->animator->legs[index].rest.y;
}

/* Of the heel and the toe, the one that bears the weight. */
static int support_end(const FootMotion *foot) {
    return glms_vec3_norm2(foot->velocities[TOE]) + 1e-4f < glms_vec3_norm2(foot->velocities[HEEL]);
}

static vec3s ankle_to_toe(const FootFrame *frame, const Leg *leg) {
    return glms_vec3_sub(model_pose_position(frame->pose, leg->toe),
                         model_pose_position(frame->pose, leg->ankle));
}

/* How far above the ground the clips have the foot's lower end. */
static float clearance_of(const FootFrame *frame, int index) {
    const Leg *leg = &frame->animator->legs[index];
    float toe = frame->motion->feet[index].ankle.y + ankle_to_toe(frame, leg).y - leg->toe_height;
    return fmaxf(fminf(lift_of(frame, index), toe), 0);
}

static bool is_planted(const FootFrame *frame, int index) {
    const FootMotion *foot = &frame->motion->feet[index];
    float height = clearance_of(frame, index) / frame->animator->legs[index].length;
    float fraction = height < MAX_CLEARANCE ? LOW_STILL_FRACTION : STILL_FRACTION;
    return height < MAX_PLANTED_LIFT && glms_vec3_norm(foot->velocities[support_end(foot)]) <
                                            STILL_SPEED + fraction * frame->motion->speed;
}

/* A standing character brings a stray foot back, while the others are down. */
static bool wants_step(const FootFrame *frame, int index) {
    const FootPlacement *feet = frame->foot_ik->feet;
    for (int i = 0; i < frame->animator->leg_count; i++)
        if (!feet[i].planted) return false;
    return frame->motion->speed < STILL_SPEED &&
           (glms_vec3_norm(feet[index].offset) >
                STEP_OFFSET * frame->animator->legs[index].length ||
            fabsf(feet[index].twist) > STEP_TWIST);
}

/* The foot rises before it moves, and has arrived before it is down. */
static float step_remainder(float step_left) { return glm_smoothstep(0.15f, 0.85f, step_left); }

static void unlock_foot(const FootFrame *frame, FootPlacement *foot) {
    float kept = 1 - frame_smoothing(frame, RELEASE_TIME);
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
static vec3s previous_position(const FootFrame *frame, const FootPlacement *foot, int end) {
    vec3s position = vec3_add_scaled(foot->ends[end], UP, foot->level);
    return glms_vec3_add(rotate(frame->turn, position), frame->shift);
}

static float distance_across(vec3s a, vec3s b) {
    return glms_vec3_norm(vec3_flatten(glms_vec3_sub(a, b), UP));
}

/* Blends and fades leave feet skimming the ground, so a foot that moves is kept clear of it. */
static void lift_if_moving(const FootFrame *frame, int index, const vec3s ends[2]) {
    const Leg *leg = &frame->animator->legs[index];
    FootPlacement *foot = &frame->foot_ik->feet[index];
    if (frame->dt == 0) return;
    float moved = fminf(distance_across(ends[HEEL], previous_position(frame, foot, HEEL)),
                        distance_across(ends[TOE], previous_position(frame, foot, TOE)));
    float wanted = fminf(moved / frame->dt * CLEARANCE_TIME, MAX_CLEARANCE * leg->length);
    wanted = fmaxf(wanted, STEP_HEIGHT * leg->length * sincos_degrees(180 * foot->step_left).sin);
    foot->lift =
        fmaxf(wanted - clearance_of(frame, index), foot->lift - LOWERING_SPEED * frame->dt);
    foot->lift = fmaxf(foot->lift, 0);
}

/* Finds the offset and twist that leave a planted foot where it was last drawn. */
static void lock_foot(const FootFrame *frame, int index) {
    const Leg *leg = &frame->animator->legs[index];
    const FootMotion *motion = &frame->motion->feet[index];
    FootPlacement *foot = &frame->foot_ik->feet[index];
    if (wants_step(frame, index)) foot->step_left = 1;
    bool was_planted = foot->planted;
    foot->planted = foot->step_left == 0 && frame->ground->grounded && is_planted(frame, index);
    bool locked = was_planted && foot->planted;

    vec3s lateral = model_pose_vector(frame->pose, leg->ankle, leg->lateral);
    if (locked) {
        double was = yaw_of_direction(ROTATION_NONE, rotate(frame->turn, foot->lateral));
        double twist = yaw_delta(was, yaw_of_direction(ROTATION_NONE, lateral));
        foot->twist = glm_clamp((float)twist, -MAX_TWIST, MAX_TWIST);
    } else {
        unlock_foot(frame, foot);
    }
    foot->lateral = rotate(rotation_about(UP, foot->twist), lateral);

    vec3s to_toe = rotate(turn_of(foot), ankle_to_toe(frame, leg));
    vec3s ankle = rotate(frame->ground->lean, vec3_flatten(motion->ankle, UP));
    ankle.y = motion->ankle.y;
    vec3s ends[2] = {ankle, glms_vec3_add(ankle, to_toe)};
    if (locked) {
        int end = support_end(motion);
        foot->offset =
            vec3_flatten(glms_vec3_sub(previous_position(frame, foot, end), ends[end]), UP);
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

typedef struct GroundSample {
    vec3s point, normal; /* the normal is zero where there is no ground */
} GroundSample;

/* Looks about `around` metres above the plane that the character stands on. */
static GroundSample ground_under(const FootFrame *frame, vec3s at, float around) {
    const FootGround *ground = frame->ground;
    float ik_reach = frame->animator->ik_reach;
    vec3s leaning = rotate(ground->lean, UP);
    around -= glms_vec3_dot(leaning, vec3_flatten(at, UP)) / leaning.y;
    Point from = pose_to_world(&ground->pose, (Point){at.x, around + ik_reach, at.z});
    Filter filter = ground->filter;
    filter.one_way_start = glm_max(ik_reach - ground->one_way_reach, 0);
    Hit hit;
    if (!space_cast_ray(ground->space, from, rotate(ground->pose.rotation, vec3_of(0, -1, 0)),
                        ik_reach + frame_ray_depth(frame), filter, &hit))
        return (GroundSample){0};
    vec3s normal = unrotate(ground->pose.rotation, hit.normal);
    if (hit.distance == 0 || normal.y < MIN_GROUND_NORMAL) return (GroundSample){0};
    return (GroundSample){vec3_of(at.x, around + ik_reach - hit.distance, at.z), normal};
}

/* The height below `ankle` of a plane through the spot, tilted as the foot is. */
static float level_on(const FootPlacement *foot, GroundSample sample, vec3s ankle) {
    if (sample.normal.y == 0) return -INFINITY;
    vec3s across = vec3_flatten(glms_vec3_sub(sample.point, ankle), UP);
    return sample.point.y + glms_vec3_dot(foot->normal, across) / foot->normal.y;
}

/* A foot rests on the higher of what is under its ends. */
static float level_under(const FootPlacement *foot, const GroundSample samples[2], vec3s ankle,
                         float otherwise) {
    float level = fmaxf(level_on(foot, samples[HEEL], ankle), level_on(foot, samples[TOE], ankle));
    return isinf(level) ? otherwise : level;
}

/* A swing is expected to last as long as the one before it, and to end as far ahead of the body. */
static void time_swing(const FootFrame *frame, FootPlacement *foot) {
    foot->has_just_landed = foot->planted && foot->swing_time > 0;
    if (foot->has_just_landed) {
        foot->last_swing = foot->swing_time < MAX_SWING_TIME ? foot->swing_time : 0;
        memcpy(foot->landed, foot->ends, sizeof foot->landed);
    }
    if (foot->step_left > 0) foot->last_swing = foot->swing_time = 0;
    foot->swing_time = foot->planted ? 0 : foot->swing_time + frame->dt;
    foot->swing_left = foot->planted ? 0 : fmaxf(foot->last_swing - foot->swing_time, 0);
}

static float landing_level(const FootFrame *frame, const FootPlacement *foot, float seconds,
                           float otherwise) {
    vec3s ends[2];
    GroundSample samples[2];
    for (int end = HEEL; end <= TOE; end++) {
        ends[end] = vec3_add_scaled(foot->landed[end], frame->foot_ik->velocity, seconds);
        samples[end] = ground_under(frame, ends[end], frame->foot_ik->climb * seconds);
    }
    return level_under(foot, samples, ends[HEEL], otherwise);
}

/* In the air, a foot makes for the height at which it will land, but never sinks into a stair. */
static void find_ground(const FootFrame *frame, int index) {
    FootPlacement *foot = &frame->foot_ik->feet[index];
    GroundSample samples[2] = {ground_under(frame, foot->ends[HEEL], 0),
                               ground_under(frame, foot->ends[TOE], 0)};
    vec3s normal = vec3_unit_or(glms_vec3_add(samples[HEEL].normal, samples[TOE].normal), UP);
    foot->normal =
        vec3_unit_or(glms_vec3_lerp(foot->normal, normal, frame_smoothing(frame, TILT_TIME)), UP);
    float under = level_under(foot, samples, foot->ends[HEEL], 0);

    float lift = clearance_of(frame, index) + foot->lift, ik_reach = frame->animator->ik_reach;
    float fraction = frame_smoothing(frame, foot->planted ? 0 : lift / ik_reach * SETTLE_TIME);
    float wanted = under;
    if (foot->swing_left > 0) {
        wanted = landing_level(frame, foot, foot->swing_left, under);
        float late = landing_level(frame, foot, foot->swing_left + SWING_TIME_MARGIN, under);
        foot->lowest_landing = fminf(wanted, late);
        fraction = fminf(SWING_LEAD * frame->dt / (foot->swing_left + frame->dt), 1);
    }
    float level = glm_lerp(foot->level + frame->shift.y, wanted, fraction);
    level = glm_clamp(level, under - SINK_FRACTION * lift, under + RAISE_FRACTION * lift);
    foot->level = glm_clamp(level, -frame_ray_depth(frame), frame_ray_depth(frame));
}

void foot_update(const FootFrame *frame, int index) {
    lock_foot(frame, index);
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
    return glms_vec3_lerp(model_pose_position(frame->pose, leg->ankle), target, weight);
}
