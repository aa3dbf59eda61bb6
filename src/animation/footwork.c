#include "animation/footwork.h"

#include "animation/limb.h"
#include "math/exact.h"
#include "math/rotation.h"
#include "math/smooth.h"
#include "math/yaw.h"

#define UP vec3_of(0, 1, 0)

/* Seconds. After a longer gap than MAX_GAP the last frame says nothing of this one. */
#define MAX_GAP 0.25
#define FADE_TIME 0.1f
#define STEP_TIME 0.25f
#define RELEASE_TIME 0.07
#define PELVIS_TIME 0.08
#define CLIMB_TIME 0.3
#define PITCH_TIME 0.15
#define TILT_TIME 0.04
#define LOOK_AHEAD 0.08f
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
#define MAX_PITCH 35

/* A foot is planted while it moves slower than this many m/s, plus this share of the body's. */
#define STILL_SPEED 0.1f
#define STILL_SHARE 0.2f
#define LOW_STILL_SHARE 0.6f /* for a foot that all but touches the ground */

#define LOWERING_SPEED 1.0f    /* m/s */
#define MIN_GROUND_NORMAL 0.6f /* along up */

typedef struct Frame {
    Footwork *footwork;
    const Animator *animator;
    const PoseIntent *intent;
    const Footing *footing;
    mat4s *joints;
    float dt;
    bool fresh;
    versors turn; /* with `shift`, takes the last frame's places into this frame */
    vec3s shift;
} Frame;

static float easing(const Frame *frame, double time) {
    return frame->fresh ? 1 : (float)smoothing_share(time, frame->dt);
}

static float approach(float value, float target, float most) {
    return value + glm_clamp(target - value, -most, most);
}

static void relate_to_last_frame(Frame *frame) {
    Footwork *footwork = frame->footwork;
    const Footing *footing = frame->footing;
    double gap = footing->time - footwork->time;
    frame->fresh = !footwork->started || gap < 0 || gap > MAX_GAP;
    frame->dt = frame->fresh ? 0 : (float)gap;
    frame->turn = ROTATION_NONE;
    if (frame->fresh) *footwork = (Footwork){.started = true};
    for (int i = 0; frame->fresh && i < ANIMATOR_MAX_FEET; i++) footwork->feet[i].normal = UP;
    if (!frame->fresh && footwork->carrier == footing->carrier) {
        frame->turn = glms_quat_mul(glms_quat_conjugate(footing->relative.rotation),
                                    footwork->relative.rotation);
        Point origin = pose_to_local(&footing->relative, footwork->relative.position);
        frame->shift = vec3_add_scaled(vec3_from_point(origin), footing->drift, frame->dt);
    }
    footwork->time = footing->time;
    footwork->carrier = footing->carrier;
    footwork->relative = footing->relative;
}

static float lift_of(const Frame *frame, int index) {
    return frame->intent->feet[index].ankle.y - frame->animator->legs[index].rest.y;
}

/* Of the heel and the toe, the one that bears the weight. */
static int stiller_end(const FootIntent *foot) {
    return glms_vec3_norm2(foot->velocities[TOE]) + 1e-4f < glms_vec3_norm2(foot->velocities[HEEL]);
}

static vec3s ankle_to_toe(const Frame *frame, const Leg *leg) {
    return glms_vec3_sub(matrix_position(frame->joints[leg->toe]),
                         matrix_position(frame->joints[leg->ankle]));
}

/* How far above the ground the clips have the foot's lower end. */
static float clearance_of(const Frame *frame, int index) {
    const Leg *leg = &frame->animator->legs[index];
    float toe = frame->intent->feet[index].ankle.y + ankle_to_toe(frame, leg).y - leg->toe_height;
    return fmaxf(fminf(lift_of(frame, index), toe), 0);
}

static bool is_planted(const Frame *frame, int index) {
    const FootIntent *foot = &frame->intent->feet[index];
    float height = clearance_of(frame, index) / frame->animator->legs[index].length;
    float share = height < MAX_CLEARANCE ? LOW_STILL_SHARE : STILL_SHARE;
    return height < MAX_PLANTED_LIFT && glms_vec3_norm(foot->velocities[stiller_end(foot)]) <
                                            STILL_SPEED + share * frame->intent->speed;
}

/* A standing character brings a stray foot back, while the others are down. */
static bool wants_step(const Frame *frame, int index) {
    const FootPlacement *feet = frame->footwork->feet;
    for (int i = 0; i < frame->animator->leg_count; i++)
        if (!feet[i].planted) return false;
    return frame->intent->speed < STILL_SPEED &&
           (glms_vec3_norm(feet[index].offset) >
                STEP_OFFSET * frame->animator->legs[index].length ||
            fabsf(feet[index].twist) > STEP_TWIST);
}

/* The foot rises before it moves, and has arrived before it is down. */
static float step_remainder(float step_left) { return glm_smoothstep(0.15f, 0.85f, step_left); }

static void let_go(const Frame *frame, FootPlacement *foot) {
    float kept = 1 - easing(frame, RELEASE_TIME);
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

static vec3s carried(const Frame *frame, vec3s place) {
    return glms_vec3_add(rotate(frame->turn, place), frame->shift);
}

static float distance_across(vec3s a, vec3s b) {
    return glms_vec3_norm(vec3_flatten(glms_vec3_sub(a, b), UP));
}

/* Blends and fades leave feet skimming the ground, so a foot that moves is kept clear of it. */
static void lift_if_moving(const Frame *frame, int index, const vec3s ends[2]) {
    const Leg *leg = &frame->animator->legs[index];
    FootPlacement *foot = &frame->footwork->feet[index];
    if (frame->dt == 0) return;
    float moved = fminf(distance_across(ends[HEEL], carried(frame, foot->ends[HEEL])),
                        distance_across(ends[TOE], carried(frame, foot->ends[TOE])));
    float wanted = fminf(moved / frame->dt * CLEARANCE_TIME, MAX_CLEARANCE * leg->length);
    wanted = fmaxf(wanted, STEP_HEIGHT * leg->length * sincos_degrees(180 * foot->step_left).sin);
    foot->lift =
        fmaxf(wanted - clearance_of(frame, index), foot->lift - LOWERING_SPEED * frame->dt);
    foot->lift = fmaxf(foot->lift, 0);
}

/* Finds the offset and twist that leave a planted foot where it was last drawn. */
static void hold_foot(const Frame *frame, int index) {
    const Leg *leg = &frame->animator->legs[index];
    const FootIntent *intent = &frame->intent->feet[index];
    FootPlacement *foot = &frame->footwork->feet[index];
    if (wants_step(frame, index)) foot->step_left = 1;
    bool was_planted = foot->planted;
    foot->planted = foot->step_left == 0 && frame->footing->grounded && is_planted(frame, index);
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
    vec3s ends[2] = {intent->ankle, glms_vec3_add(intent->ankle, to_toe)};
    if (held) {
        int end = stiller_end(intent);
        foot->offset = vec3_flatten(glms_vec3_sub(carried(frame, foot->ends[end]), ends[end]), UP);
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

/* A long body that lies level has ground far below one end of it, on a slope. */
static float depth_of(const Frame *frame) {
    return frame->animator->reach + frame->animator->wheelbase;
}

typedef struct Spot {
    vec3s point, normal; /* the normal is zero where there is no ground */
} Spot;

static Spot ground_under(const Frame *frame, vec3s at) {
    const Footing *footing = frame->footing;
    float reach = frame->animator->reach;
    Point from = pose_to_world(&footing->pose, (Point){at.x, reach, at.z});
    Hit hit;
    if (!space_cast_ray(footing->space, from, rotate(footing->pose.rotation, vec3_of(0, -1, 0)),
                        reach + depth_of(frame), footing->filter, &hit))
        return (Spot){0};
    vec3s normal = unrotate(footing->pose.rotation, hit.normal);
    if (hit.distance == 0 || normal.y < MIN_GROUND_NORMAL) return (Spot){0};
    return (Spot){vec3_of(at.x, reach - hit.distance, at.z), normal};
}

/* The height below the ankle of a plane through `point`, tilted as the foot is. */
static float level_through(const FootPlacement *foot, vec3s point) {
    vec3s across = vec3_flatten(glms_vec3_sub(point, foot->ends[HEEL]), UP);
    return point.y + glms_vec3_dot(foot->normal, across) / foot->normal.y;
}

static float level_on(const FootPlacement *foot, Spot spot) {
    return spot.normal.y > 0 ? level_through(foot, spot.point) : -INFINITY;
}

/* A foot rests on the higher of what is under its ends; in the air it also clears what is ahead. */
static void find_ground(const Frame *frame, int index, vec3s last_ground) {
    FootPlacement *foot = &frame->footwork->feet[index];
    Spot heel = ground_under(frame, foot->ends[HEEL]), toe = ground_under(frame, foot->ends[TOE]);
    vec3s normal = vec3_unit_or(glms_vec3_add(heel.normal, toe.normal), UP);
    foot->normal = vec3_unit_or(glms_vec3_lerp(foot->normal, normal, easing(frame, TILT_TIME)), UP);
    float under = fmaxf(level_on(foot, heel), level_on(foot, toe));
    if (isinf(under)) under = 0;

    vec3s velocity = frame->intent->feet[index].velocities[HEEL];
    float speed = glms_vec3_norm(velocity), lift = clearance_of(frame, index) + foot->lift;
    float wanted = under, reach = frame->animator->reach;
    if (!foot->planted && speed > 0) {
        vec3s ahead = vec3_add_scaled(foot->ends[TOE], velocity, fminf(LOOK_AHEAD, lift / speed));
        wanted = fmaxf(under, level_on(foot, ground_under(frame, ahead)));
    }
    /* It follows a slope at once, and a stair by the time that it is down. It never sinks in. */
    float share = easing(frame, foot->planted ? 0 : lift / reach * SETTLE_TIME);
    float level =
        fmaxf(glm_lerp(level_through(foot, last_ground), wanted, share), under - lift / 2);
    foot->level = glm_clamp(level, -depth_of(frame), reach);
}

static void pitch_body(const Frame *frame) {
    const FootPlacement *feet = frame->footwork->feet;
    float rise = feet[0].level + feet[1].level - feet[2].level - feet[3].level;
    float run = 2 * frame->animator->wheelbase;
    float pitch = glm_clamp((float)atan2_degrees(rise, run), -MAX_PITCH, MAX_PITCH);
    frame->footwork->pitch = glm_lerp(frame->footwork->pitch, pitch, easing(frame, PITCH_TIME));
}

/* Eases toward the lowest foot that is down. The capsule jumps at each stair; the body does not. */
static void ease_pelvis(const Frame *frame, versors pitch) {
    Footwork *footwork = frame->footwork;
    float lowest_ground = INFINITY, lowest_foot = INFINITY, reach = frame->animator->reach;
    for (int i = 0; i < frame->animator->leg_count; i++) {
        const FootPlacement *foot = &footwork->feet[i];
        float level = foot->level - rotate(pitch, vec3_flatten(foot->ends[HEEL], UP)).y;
        lowest_ground = fminf(lowest_ground, level);
        lowest_foot = fminf(lowest_foot, level + fmaxf(lift_of(frame, i), 0));
    }
    if (frame->dt > 0) {
        float rise = -frame->shift.y;
        footwork->climb = frame->footing->grounded ? glm_lerp(footwork->climb, rise / frame->dt,
                                                              easing(frame, CLIMB_TIME))
                                                   : 0;
        if (frame->footing->grounded) footwork->pelvis -= rise - footwork->climb * frame->dt;
    }
    float target = fminf(lowest_foot, fmaxf(lowest_ground, 0));
    footwork->pelvis = glm_clamp(glm_lerp(footwork->pelvis, target, easing(frame, PELVIS_TIME)),
                                 -depth_of(frame), reach);
}

/* Where the ankle goes, and how the foot turns, at the weight that IK has. */
static vec3s foot_target(const Frame *frame, int index, versors *turn) {
    const Leg *leg = &frame->animator->legs[index];
    const FootPlacement *foot = &frame->footwork->feet[index];
    float weight = frame->footwork->weight;
    *turn = glms_quat_nlerp(ROTATION_NONE, turn_of(foot), weight);
    /* The ankle keeps its distance from a slope, which is more than that straight down. */
    vec3s target = foot->ends[HEEL];
    target.y = foot->level + (target.y + foot->lift) / foot->normal.y;
    return glms_vec3_lerp(matrix_position(frame->joints[leg->ankle]), target, weight);
}

/* How far the body can rise, or must sink, for the leg to reach. */
static float headroom(const Frame *frame, const Leg *leg, vec3s target) {
    vec3s span = glms_vec3_sub(matrix_position(frame->joints[leg->hip]), target);
    float reach = leg_reach(leg, frame->joints);
    float across = fminf(glms_vec3_norm(vec3_flatten(span, UP)), 0.9f * reach);
    return span.y > 0 ? sqrtf(reach * reach - across * across) - span.y : INFINITY;
}

static void place_body(const Frame *frame) {
    const Animator *animator = frame->animator;
    Footwork *footwork = frame->footwork;
    if (animator->wheelbase > 0) pitch_body(frame);
    versors pitch = rotation_about(vec3_of(1, 0, 0), footwork->pitch * footwork->weight);
    ease_pelvis(frame, pitch);

    vec3s targets[ANIMATOR_MAX_FEET];
    versors turns[ANIMATOR_MAX_FEET];
    for (int i = 0; i < animator->leg_count; i++) targets[i] = foot_target(frame, i, &turns[i]);
    /* About the height of the hips, so that the legs stay under them. */
    const Skeleton *skeleton = &animator->rig->skeleton;
    vec3s pivot = vec3_of(0, matrix_position(frame->joints[animator->legs[0].hip]).y, 0);
    if (footwork->pitch != 0)
        joints_move(skeleton, frame->joints, 0, pitch, pivot, glms_vec3_zero());

    float rise = footwork->pelvis * footwork->weight;
    for (int i = 0; i < animator->leg_count; i++)
        rise = fminf(rise, headroom(frame, &animator->legs[i], targets[i]));
    rise = fmaxf(rise, -depth_of(frame) * footwork->weight);
    if (footwork->weight == 1) footwork->pelvis = rise;
    joints_move(skeleton, frame->joints, 0, ROTATION_NONE, pivot, vec3_of(0, rise, 0));
    for (int i = 0; i < animator->leg_count; i++)
        leg_solve(&animator->legs[i], skeleton, frame->joints, targets[i],
                  glms_quat_mul(turns[i], glms_quat_conjugate(pitch)));
}

void footwork_apply(Footwork *footwork, const Animator *animator, const PoseIntent *intent,
                    const Footing *footing, mat4s *joints) {
    Frame frame = {footwork, animator, intent, footing, joints, .dt = 0};
    relate_to_last_frame(&frame);
    float wanted = !footing->grounded ? 0 : intent->ik > 0.999f ? 1 : intent->ik;
    footwork->weight =
        frame.fresh ? wanted : approach(footwork->weight, wanted, frame.dt / FADE_TIME);
    for (int i = 0; i < animator->leg_count; i++) {
        const FootPlacement *foot = &footwork->feet[i];
        vec3s last_ground =
            carried(&frame, vec3_of(foot->ends[HEEL].x, foot->level, foot->ends[HEEL].z));
        hold_foot(&frame, i);
        find_ground(&frame, i, last_ground);
    }
    if (footwork->weight > 0)
        place_body(&frame);
    else
        footwork->pelvis = footwork->pitch = footwork->climb = 0;
}
