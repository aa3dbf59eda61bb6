#include "animation/legs/pelvis.h"

#include "animation/legs/foot_placement.h"
#include "animation/legs/prediction.h"
#include "animation/legs/warping.h"

/* It follows its target twice over, so as to start gently, with a lag of this many seconds; or
 * less, if the character would go further than about half a stair in that time. */
#define FOLLOW_TIME 0.06f
#define MIN_FOLLOW_TIME 0.035f
#define FOLLOW_DISTANCE 0.15f /* of the leg's length */

#define FORESIGHT 0.7f            /* seconds ahead that it prepares for a footfall */
#define FORESIGHT_INTERVAL 0.045f /* seconds between looks, which cost more than the rest */
#define STEADY_TIME 0.25f         /* seconds for which a rate of climb holds */

/* As fractions of the leg's length. The body crouches no further than MAX_CROUCH below the ground
 * of the lower foot, and a foot that is further off than MAX_SPREAD is not reached by crouching. */
#define MAX_CROUCH 0.2f
#define MAX_SPREAD 0.8f

/* For each unit of slope: how far what rides on the nosings is above the treads, in leg lengths. */
#define NOSING_HEIGHT 0.28f

/* The fraction of the clips' bob that is cancelled, for each unit of slope, and at most. A greater
 * rise or fall than MAX_BOB, in leg lengths, or a slower one than BOB_TIME, is no bob. */
#define BOB_CANCELLING 1.2f
#define MAX_BOB_CANCELLING 0.7f
#define MAX_BOB 0.08f
#define BOB_TIME 0.4f

#define SINKING_SPEED 1.5f     /* leg lengths a second, against the slope's own rise or fall */
#define CATCHING_UP_SPEED 2.0f /* likewise, as it rises again */
#define MAX_PITCH 0.7f         /* the sine of 45° */

/* How far a hip can rise, or must sink, for a leg of length `reach` to span `leg`. */
static float headroom(Vec3A leg, float reach) {
    float across = glm_min(vec3a_length2(level_part(leg)), MAX_SPREAD * MAX_SPREAD * reach * reach);
    return sqrtf(reach * reach - across) + leg[Y];
}

/* The ground under a pair of legs. */
typedef struct Support {
    Vec3A home;  /* between the feet at rest, on the plane that the character stands on */
    float level; /* of the line through their footprints, there */
    float climb; /* m/s */
} Support;

static float level_at(const FootFrame *frame, Vec3A through, Vec3A at) {
    return through[Y] + vec3a_dot(frame->state->warp.slope, at - through);
}

/* A walk dips to reach its long strides, which stairs do not have, so there the body is steadier.
 */
static float cancelled_bob(const FootFrame *frame, float hip_height) {
    if (frame->animator->leg_count != 2) return 0;
    float max = MAX_BOB * frame->animator->legs[0].length;
    return glm_clamp(hip_height - frame->state->hip_height, -max, max) *
           glm_min(BOB_CANCELLING * vec3a_length(frame->state->warp.slope), MAX_BOB_CANCELLING);
}

/* The headroom that a foot will have on its footprint, in so many seconds. */
static float headroom_in(const FootFrame *frame, int index, const Support *support, float seconds) {
    if (seconds > FORESIGHT) return INFINITY;
    Vec3A print = frame->state->feet[index].print.centre;
    FootSample then = predict_sample(frame, index, seconds);
    Vec3A move = predict_move(frame, seconds);
    /* A slope may begin or end before then, so for a distant time the footprint says more of how
     * far the body will have climbed than its present rate does. */
    float by_print = level_at(frame, print, support->home + move) - support->level;
    move[Y] = glm_lerp(support->climb * seconds, by_print, glm_min(seconds / STEADY_TIME, 1));
    Vec3A hip = then.centre - then.leg;
    hip = to_ground_frame(frame, warp_right(frame, hip) + UP * hip[Y]);
    hip = move + predict_vector(frame, hip, seconds);
    hip[Y] -= cancelled_bob(frame, then.hip_height);
    float reach =
        glm_max(TWO_BONE_SOFT_FRACTION * frame->legs[index].reach.full, vec3a_length(then.leg));
    return headroom(print - hip, reach);
}

Vec3A girdle_home(const FootFrame *frame, int girdle) {
    const Leg *pair = &frame->animator->legs[2 * girdle];
    return to_ground_frame(frame,
                           (float4_of(pair[0].sole.home) + float4_of(pair[1].sole.home)) / 2);
}

static Support support_of(const FootFrame *frame, int girdle, Vec3A home) {
    Vec3A slope = frame->state->warp.slope;
    Support support = {home, 0, vec3a_dot(slope, frame->input->velocity)};
    float crest = -INFINITY;
    for (int i = 2 * girdle; i < 2 * girdle + 2; i++) {
        const Foot *foot = &frame->state->feet[i];
        const SwingPath *path = &foot->path;
        support.level +=
            level_at(frame, vec3a_of(foot->centre[X], foot->level, foot->centre[Z]), home) / 2;
        float distance = vec3a_dot(home - path->start, path->direction);
        if (!foot->planted && path->is_obstructed && distance > 0 && distance < path->length)
            crest = glm_max(crest, swing_path_height(path, distance));
    }
    /* That line cuts the corners at the top and the bottom of a flight. The feet's paths do not at
     * the top, and a capsule that is between two feet does at neither. */
    float sag = NOSING_HEIGHT * frame->animator->legs[0].length * vec3a_length(slope);
    if (frame->animator->leg_count == 2)
        support.level = glm_clamp(support.level, home[Y] - sag, home[Y]);
    else
        support.level = glm_max(support.level, crest - sag);
    return support;
}

/* The least headroom that a pair of legs will have, as their feet land and as they are lifted. */
static float foresee(const FootFrame *frame, int girdle, const Support *support) {
    float least = INFINITY;
    for (int i = 2 * girdle; i < 2 * girdle + 2; i++) {
        float down = frame->state->feet[i].time_left, up = frame->legs[i].times.up;
        if (up > down) least = glm_min(least, headroom_in(frame, i, support, up));
        if (down > 0) least = glm_min(least, headroom_in(frame, i, support, down));
    }
    return least;
}

/* Gives how far the girdle is above its home. */
static float follow_feet(const FootFrame *frame, int index, Vec3A home, const Vec3A *hips,
                         float bob) {
    Girdle *girdle = &frame->state->girdles[index];
    Support support = support_of(frame, index, home);
    float length = frame->animator->legs[2 * index].length;
    girdle->time_to_look -= frame->dt;
    if (girdle->time_to_look <= 0) {
        girdle->time_to_look = FORESIGHT_INTERVAL;
        girdle->crouch = glm_max(support.level - home[Y] - foresee(frame, index, &support), 0);
    }
    float lowest = support.level, ceiling = INFINITY;
    for (int i = 2 * index; i < 2 * index + 2; i++) {
        const Foot *foot = &frame->state->feet[i];
        if (foot->time_left < STEADY_TIME)
            lowest = glm_min(lowest, level_at(frame, foot->print.centre, home));
        if (!foot->planted && foot->time_left > 0) continue;
        Vec3A ankle = foot_ankle(frame, i);
        if (!foot->planted) ankle[Y] -= foot->centre[Y] - foot->print.centre[Y];
        ceiling = glm_min(ceiling, headroom(ankle - hips[i], frame->legs[i].reach.soft));
    }
    float min = lowest - MAX_CROUCH * length;
    ceiling = glm_max(home[Y] + ceiling + bob, min);
    float wanted = glm_min(glm_max(support.level - girdle->crouch, min), ceiling);

    float time = FOLLOW_TIME / glm_max(frame->speed * FOLLOW_TIME / (FOLLOW_DISTANCE * length), 1);
    time = glm_max(time, MIN_FOLLOW_TIME);
    float fraction = frame_smoothing(frame, time), rise = support.climb * frame->dt;
    float steady = girdle->level + rise, speed = CATCHING_UP_SPEED * length * frame->dt;
    float sunk = steady - SINKING_SPEED * length * frame->dt;
    girdle->target = glm_lerp(girdle->target + rise, wanted, fraction);
    girdle->level = glm_lerp(girdle->level + rise, girdle->target, fraction);
    if (!frame->fresh) girdle->level = glm_min(girdle->level, steady + speed);
    if (girdle->level > ceiling) {
        girdle->level = glm_max(ceiling, glm_min(sunk, girdle->level));
        girdle->target = glm_min(girdle->target, girdle->level);
    }
    float max = frame->input->ground.reach + frame->animator->wheelbase;
    girdle->level = glm_clamp(girdle->level, home[Y] - max, home[Y] + max);
    return girdle->level - home[Y] - bob;
}

void pelvis_begin(const FootFrame *frame) {
    FootIk *state = frame->state;
    for (int i = 0; i < frame->animator->leg_count / 2; i++) {
        Vec3A home = girdle_home(frame, i);
        float level = home[Y] + state->rise - state->pitch * home[Z];
        state->girdles[i] = (Girdle){.level = level, .target = level};
    }
    state->hip_height = frame_hip_height(frame);
}

void pelvis_update(const FootFrame *frame, const Vec3A *hips) {
    FootIk *state = frame->state;
    Vec3A front = girdle_home(frame, 0);
    float hip_height = frame_hip_height(frame);
    state->hip_height = glm_lerp(state->hip_height, hip_height, frame_smoothing(frame, BOB_TIME));
    state->rise = follow_feet(frame, 0, front, hips, cancelled_bob(frame, hip_height));
    if (frame->animator->leg_count == 2) return;
    Vec3A back = girdle_home(frame, 1);
    float front_rise = state->rise, back_rise = follow_feet(frame, 1, back, hips, 0);
    float span = back[Z] - front[Z];
    state->pitch = span > 0 ? glm_clamp((front_rise - back_rise) / span, -MAX_PITCH, MAX_PITCH) : 0;
    state->rise = glm_min(front_rise + state->pitch * front[Z], back_rise + state->pitch * back[Z]);
}
